import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { factIn } from '../support/portal-client.ts';
import { runIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';
import { tutorialReader } from '../support/tutorial-reader.ts';

const portal = useSharedPortal();
const DISPENSE_AND_RARE_CODE = ['NMVS_SUCCESS INACTIVE', 'NMVS_TI_TO_01'];

const callsOf = async ({ supplier }) =>
  (await supplier.log())
    .map(({ businessProcessId, outputData }) => [businessProcessId, outputData.match(/:code="(\w+)"/)[1]])
    .reverse();

/** Repeats the chapter's dispense while `ca.pem` holds an authority that did not sign the server's certificate. */
async function dispenseWithAnotherAnchor({ folder, follow }, examples) {
  const newAuthority = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=Another -keyout another-key.pem -out ca.pem';
  await runIn(folder, 'openssl', ...newAuthority.split(' '));
  return follow([examples.find(({ promised }) => promised.length > 0)]);
}

test.each([
  ['C#', /TrustFailure|CERTIFICATE_VERIFY_FAILED/],
  ['PHP', /Could not connect to host|Couldn't load from/],
])('the %s client dispenses a pack, reads a rare code and verifies the server', async (language, refusal) => {
  const reader = await tutorialReader(portal);
  const examples = await reader.chapter(`A generated client in ${language}`);
  expect(await reader.follow(examples)).toEqual(DISPENSE_AND_RARE_CODE);

  await expect(dispenseWithAnotherAnchor(reader, examples)).rejects.toThrow(refusal);
  expect(await callsOf(reader)).toEqual([
    ['G120', 'NMVS_SUCCESS'],
    ['G120', 'NMVS_TI_TO_01'],
  ]);
});

test('the Java client also renews its certificate, and no secret reaches a log', async () => {
  const reader = await tutorialReader(portal);
  const { supplier, login, issued, folder, save } = reader;
  const examples = await reader.chapter('A generated client in Java');
  expect(await reader.follow(examples)).toEqual([...DISPENSE_AND_RARE_CODE, 'NMVS_SUCCESS', 'NMVS_NC_PCK_23']);

  const dispense = examples.find(({ promised }) => promised.length > 0);
  const withOldCertificate = `NMVS_P12=client.p12 NMVS_PASSPHRASE='YOUR-PASSPHRASE' ${dispense.text}`;
  await reader.follow([{ lang: 'bash', text: withOldCertificate, promised: ['NMVS_FE_PKI_06'] }]);
  await expect(dispenseWithAnotherAnchor(reader, examples)).rejects.toThrow('PKIX path building failed');
  expect(await callsOf(reader)).toEqual([
    ['G120', 'NMVS_SUCCESS'],
    ['G120', 'NMVS_TI_TO_01'],
    ['G615', 'NMVS_SUCCESS'],
    ['G120', 'NMVS_NC_PCK_23'],
    ['G120', 'NMVS_FE_PKI_06'],
  ]);

  // The chapter sends no TAN, so the same program is changed to send one.
  save('ca.pem', issued.caPem);
  const renewed = () => [
    readFileSync(join(folder, 'renewed.p12'), 'base64'),
    readFileSync(join(folder, 'renewed.txt'), 'utf8'),
  ];
  const byCertificate = renewed();
  await supplier.post('/user/sandbox/new-tan', { password: supplier.password });
  const tan = factIn(await portal.mail(supplier.email, /TAN/, 2), 'TAN');
  const renewal = examples.find(({ file }) => file === 'Renew.java');
  save('Renew.java', renewal.text.replace('IPkiServices service', `request.getBody().setTan("${tan}"); $&`));
  const withTan = 'javac -cp "classes:$JAXWS" -d classes Renew.java; java -cp "classes:$JAXWS" Renew';
  await reader.follow([{ lang: 'bash', text: withTan, promised: ['NMVS_SUCCESS'] }]);

  const calls = await supplier.log();
  expect(calls[0].inputData).toContain('Tan>');
  const logs = JSON.stringify(calls) + portal.logged.join('');
  const keyLine = issued.keyPem.split('\n')[5];
  // A log may cut a long text, so a part of it must not be there either.
  for (const secret of [
    login.password,
    login.tan,
    tan,
    issued.passphrase,
    keyLine,
    issued.p12,
    ...byCertificate,
    ...renewed(),
  ])
    for (const part of secret.match(/.{40}/g) ?? [secret]) expect(logs).not.toContain(part);
});
