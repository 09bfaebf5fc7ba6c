import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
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

test('the C# client refuses a server with another name, and throws on a code that its WSDL lacks', async () => {
  const { supplier, folder, save, chapter, follow } = await tutorialReader(portal);
  const examples = await chapter('A generated client in C#');
  const dispense = examples.find(({ promised }) => promised.length > 0);
  const compile = examples.find(({ text }) => text.startsWith('mcs'));
  await follow(examples.slice(0, examples.indexOf(compile)));
  const generated = readFileSync(join(folder, 'SinglePack.cs'), 'utf8');

  // The sandbox's certificate does not list this address.
  const { host, hostname, port } = new URL(portal.demo.sandbox.url);
  const relay = createServer((socket) => pipeline(socket, connect(port, hostname), socket, () => {}));
  onTestFinished(() => relay.close());
  await once(relay.listen(0, '127.0.0.2'), 'listening');
  save('SinglePack.cs', generated.replace(host, `127.0.0.2:${relay.address().port}`));
  await expect(follow([compile, dispense])).rejects.toThrow('TrustFailure');
  expect(await supplier.log()).toEqual([]);

  save('SinglePack.cs', generated.replace('NMVS_SUCCESS,', ''));
  await expect(follow([compile, dispense])).rejects.toThrow('InvalidOperationException');
  expect(await callsOf({ supplier })).toEqual([['G120', 'NMVS_SUCCESS']]);
});

test('the Java client also renews its certificate, and no secret reaches a log', async () => {
  const reader = await tutorialReader(portal);
  const { supplier, login, issued, folder, save } = reader;
  const examples = await reader.chapter('A generated client in Java');
  expect(await reader.follow(examples)).toEqual([...DISPENSE_AND_RARE_CODE, 'NMVS_SUCCESS', 'NMVS_NC_PCK_23']);

  const dispense = examples.find(({ promised }) => promised.length > 0);
  const withOldCertificate = `NMVS_P12=client.p12; NMVS_PASSPHRASE='YOUR-PASSPHRASE'\n${dispense.text}`;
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
  await supplier.post('/user/sandbox/new-tan', { currentPassword: supplier.password });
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
