import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { issueServerCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { trustAnchor } from '../../src/server/sandbox/pki/server-certificate.ts';
import { tempFolder } from '../support/cli.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const newAuthority = () => loadAuthority({ obtain: (_name, create) => create() });

test('anyone can download ca.pem, and it verifies the sandbox', async () => {
  const { soap } = await portal.connectedSupplier();
  const answer = await fetch(`${portal.url}/api/pki/trust-anchor`);
  expect(answer.headers.get('content-disposition')).toContain('ca.pem');
  expect((await soap.with({ ca: await answer.text() }).ping()).status).toBe(200);
});

test('with the operator’s certificate, ca.pem is its root, and is not offered while the files are no pair', async () => {
  const [builtIn, root] = [await newAuthority(), await newAuthority()];
  const own = await issueServerCertificate(root, ['127.0.0.1'], new Date(Date.now() + 1e7));
  expect(new X509Certificate(own.certificatePem).subjectAltName).toBe('IP Address:127.0.0.1, DNS:127.0.0.1');
  const folder = tempFolder(portal.env.DATA_DIR);
  const sandboxTls = { certFile: join(folder, 'own.pem'), keyFile: join(folder, 'own.key') };
  writeFileSync(sandboxTls.certFile, own.certificatePem + root.certificatePem);
  writeFileSync(sandboxTls.keyFile, own.keyPem);
  expect(trustAnchor({ sandboxTls }, builtIn)).toBe(root.certificatePem);
  writeFileSync(sandboxTls.certFile, '');
  expect(() => trustAnchor({ sandboxTls }, builtIn)).toThrow('is being replaced');
});
