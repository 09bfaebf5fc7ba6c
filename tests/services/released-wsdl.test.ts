// `released/SinglePackServices.wsdl` is what the first release served for v5. Never generate it again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSharedPortal } from '../support/test-portal.ts';
import { tutorialReader } from '../support/tutorial-reader.ts';

const portal = useSharedPortal();
const RELEASED = readFileSync(join(import.meta.dirname, 'released/SinglePackServices.wsdl'), 'utf8');

async function readerWithReleasedWsdl() {
  const reader = await tutorialReader(portal);
  reader.save('SinglePack.wsdl', RELEASED.replace('https://127.0.0.1:8443', portal.demo.sandbox.url));
  return reader;
}

// The same programs run on the served WSDL in tutorial-clients.test.ts, so generating a client again breaks no code.
test.each([
  ['Java', /^.*(\?wsdl'|Pki\.wsdl)$/gm, ''],
  ['PHP', /https:.*\?wsdl/g, 'SinglePack.wsdl'],
])('the tutorial’s %s program dispenses a pack with the released WSDL', async (language, served, released) => {
  const { chapter, follow } = await readerWithReleasedWsdl();
  const examples = await chapter(`A generated client in ${language}`);
  const untilDispense = examples
    .slice(0, examples.findIndex(({ promised }) => promised.length > 0) + 1)
    .map((example) => ({ ...example, text: example.text.replace(served, released) }));
  expect(JSON.stringify(untilDispense)).not.toContain('?wsdl');
  expect(await follow(untilDispense)).toEqual(['NMVS_SUCCESS INACTIVE']);
});
