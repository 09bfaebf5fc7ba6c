import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The single-pack WSDL of v5, as the first release served it. Suppliers have clients from it, so never generate it again. */
export const releasedWsdl = (sandboxUrl) =>
  readFileSync(join(import.meta.dirname, 'released-single-pack.wsdl'), 'utf8').replace(
    'https://127.0.0.1:8443',
    sandboxUrl,
  );
