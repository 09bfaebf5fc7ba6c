import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { factIn } from '../support/portal-client.ts';
import { examplesIn, runIn } from '../support/run-examples.ts';
import { pathOf, serviceOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

async function reader() {
  const supplier = await portal.connectedSupplier();
  const { markdown } = (await supplier.get('/tutorials')).find(({ title }) => title.startsWith('Renew password'));
  const folder = mkdtempSync(join(tmpdir(), 'renewal-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { cert, key, ca } = supplier.soap.settings;
  for (const [name, pem] of Object.entries({ 'client.pem': cert, 'client-key.pem': key, 'ca.pem': ca }))
    writeFileSync(join(folder, name), pem);
  const start = (condition, stage) => supplier.put(`/sandbox/conditions/${condition}`, { stage });
  return { supplier, folder, start, examples: (form) => examplesIn(markdown).filter(({ lang }) => lang === form) };
}

test.each(['xml', 'sh'])('the renewal tutorial’s requests give what it promises, as %s', async (form) => {
  const { supplier, folder, start, examples } = await reader();
  await start('terms', 'WAITING');
  await start('certificate', 'RENEWABLE');
  expect(examples(form)).toHaveLength(3);
  for (const { text, promised } of examples(form)) {
    const filled = text.replace('YOUR-PASSWORD', supplier.soap.settings.password).replace('TERMS-VERSION', '2');
    const path = pathOf(serviceOf(text.match(/(G\d{3})Request/)[1]));
    const answer =
      form === 'sh' ? await runIn(folder, 'bash', '-ec', filled) : (await supplier.soap.post(path, filled)).xml;
    expect(promised).not.toEqual([]);
    for (const expected of promised) expect(answer, text).toContain(expected);
  }
});

test('its job starts from a TAN, renews all three, and continues after a lost reply', async () => {
  const { supplier, folder, start, examples } = await reader();
  const { userId, password } = supplier.soap.settings;
  await supplier.post('/user/sandbox/new-tan', { currentPassword: supplier.password });
  const tan = factIn(await portal.mail(supplier.email, /TAN/), 'TAN');
  const loginFile = join(folder, 'login.json');
  const { p12File: _file, passphrase: _passphrase, ...login } = JSON.parse(examples('json')[0].text);
  writeFileSync(loginFile, JSON.stringify({ ...login, password, tan }));
  writeFileSync(join(folder, 'renew.mjs'), examples('js')[0].text);
  const run = async () => (await runIn(folder, process.execPath, 'renew.mjs')).trim().split('\n').slice(0, -1);

  expect(await run()).toEqual(['Fetched a certificate.']);
  await start('password', 'EXPIRED');
  await start('terms', 'OVERDUE');
  await start('certificate', 'RENEWABLE');
  expect(await run()).toEqual(['Changed the password.', 'Accepted the terms.', 'Fetched a certificate.']);
  expect(readdirSync(folder).filter((name) => name.endsWith('.p12'))).toHaveLength(1);

  // This is the state that a run leaves when the answer to its G445 is lost.
  const stored = JSON.parse(readFileSync(loginFile, 'utf8'));
  writeFileSync(loginFile, JSON.stringify({ ...stored, password, newPassword: stored.password }));
  expect(await run()).toEqual([]);
  expect(JSON.parse(readFileSync(loginFile, 'utf8'))).toMatchObject({ userId, password: stored.password });
});
