import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { describe, onTestFinished, test } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { tempFolder } from '../../support/cli.ts';
import { runCommand } from '../../support/command-in-process.ts';
import { pipelineFolder, startProgram } from '../../support/pipeline-job.ts';
import { descriptionOf, SAMPLES } from '../../support/sample-backups.ts';
import { demoSoapClient } from '../../support/soap-client.ts';
import { freshStorage } from '../../support/storage.ts';
import { startTestPortal, useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();
const CLIENT = join(import.meta.dirname, '../../../examples/play-plan.mjs');
const RELEASED_CLIENT = join(import.meta.dirname, '../../support/released-play-plan.mjs');
const FILES = ['plan.json', 'user.json'];
const DONE = { code: 0, stderr: '' };

async function practice(checks, endCustomers = 'pharmacy') {
  const job = await pipelineFolder(portal);
  const files = ['--out', 'plan.json', '--user', 'user.json'];
  await job.command('practice', '--for', endCustomers, '--checks', checks, '--product', 'Till & Co', ...files);
  const { id } = job.readJson('plan.json');
  return { ...job, id, check: () => job.command('check', id) };
}

describe.concurrent('the example client', () => {
  test('passes all four checks as one downloaded file, and leaves working settings', async ({ expect }) => {
    const { supplier, node, command, check, folder, readJson } = await practice('all', 'pharmacy,wholesaler');
    const before = readJson('user.json');
    expect(await node('play-plan.mjs', ...FILES)).toMatchObject(DONE);
    const passed = { code: 0, stdout: expect.stringContaining('63 of 63 steps passed. 4 of 4 required checks') };
    expect(await check()).toMatchObject(passed);
    const [newest] = await supplier.log();
    expect(newest.inputData).toContain('name="Till &amp; Co"');

    const after = readJson('user.json');
    const { password, p12Passphrase, p12File, keyFile } = after.sandbox;
    expect(after).toEqual({ ...before, sandbox: { ...before.sandbox, password, p12Passphrase } });
    expect(await demoSoapClient(after).send('G482')).toMatchObject({ code: 'SUCCESS', notifications: [] });
    createSecureContext({ pfx: readFileSync(p12File), passphrase: p12Passphrase });
    for (const file of [p12File, keyFile, join(folder, 'user.json')]) expect(statSync(file).mode & 0o777).toBe(0o600);

    expect(await node('play-plan.mjs', ...FILES)).toMatchObject(DONE);
    expect(await check()).toMatchObject(passed);
    await command('delete-user', 'user.json');
    expect(readdirSync(folder).filter((name) => name.startsWith('user'))).toEqual([]);
  });

  test('passes a baseline in the demo with one command, and leaves the demo’s user as it was', async ({ expect }) => {
    const supplier = await portal.signIn(portal.demo.supplier);
    const run = await startBaseline(supplier);
    const { DATA_DIR } = portal.env;
    const folder = tempFolder(DATA_DIR);
    writeFileSync(join(folder, 'plan.json'), JSON.stringify(await run.download()));
    const before = readFileSync(join(DATA_DIR, 'demo.json'), 'utf8');
    expect(await startProgram(folder, { DATA_DIR }, process.execPath, CLIENT, 'plan.json').ended).toMatchObject(DONE);
    const { verdict, checks } = await run.grading();
    expect([verdict, ...checks.map((check) => check.verdict)]).toEqual(Array(5).fill('PASSED'));
    expect(readFileSync(join(DATA_DIR, 'demo.json'), 'utf8')).toBe(before);
    expect(await demoSoapClient(portal.demo).send('G482')).toMatchObject({ code: 'SUCCESS', notifications: [] });
    expect(await supplier.get('/sandbox/users')).toHaveLength(1);
  });

  test('names a command that sends its reports, if it has no token', async ({ expect }) => {
    const { folder, supplier, id } = await practice('answers');
    const { stdout } = await startProgram(folder, {}, process.execPath, 'play-plan.mjs', ...FILES).ended;
    const { token } = await supplier.post('/user/api-tokens', { name: 'Second' });
    const [, next] = /Send them with: (.+)/.exec(stdout);
    expect(await startProgram(folder, { NMVS_PORTAL_TOKEN: token }, 'sh', '-c', next).ended).toMatchObject(DONE);
    expect((await supplier.get('/baseline/package/grading', { packageId: id })).grading.checks[0].verdict).toBe(
      'PASSED',
    );
  });

  test('finds the new password after a change whose reply never arrived', async ({ expect }) => {
    const { node, folder, readJson } = await practice('credentials');
    const settings = readJson('user.json');
    const newPassword = 'Changed-pass-2';
    await demoSoapClient(settings).send('G445', [settings.sandbox.password, newPassword]);
    writeFileSync(join(folder, 'user.json'), JSON.stringify({ sandbox: { ...settings.sandbox, newPassword } }));
    expect(await node('play-plan.mjs', ...FILES, '--only', 'cases')).toMatchObject(DONE);
    expect(readJson('user.json').sandbox).toEqual({ ...settings.sandbox, password: newPassword });
  });

  test('does not change a password that it cannot save', async ({ expect }) => {
    const { node, folder, readJson } = await practice('credentials');
    mkdirSync(join(folder, 'user.json.new'));
    const failed = { code: 1, stderr: expect.stringContaining('user.json.new') };
    expect(await node('play-plan.mjs', ...FILES, '--only', 'credentials')).toMatchObject(failed);
    expect((await demoSoapClient(readJson('user.json')).send('G482')).code).toBe('SUCCESS');
  });

  test('sends a wrong password only once', async ({ expect }) => {
    const { node, folder, readJson, supplier } = await practice('all');
    const sandbox = { ...readJson('user.json').sandbox, password: 'Wrong-pass-1' };
    writeFileSync(join(folder, 'user.json'), JSON.stringify({ sandbox }));
    const failed = { code: 1, stderr: expect.stringContaining('NMVS_FE_AU_01') };
    expect(await node('play-plan.mjs', ...FILES, '--only', 'recovery,credentials')).toMatchObject(failed);
    expect(await supplier.log()).toHaveLength(1);
  });

  test('of the released version still passes the test cases of a new plan', async ({ expect }) => {
    const { node, check } = await practice('all');
    expect(await node(RELEASED_CLIENT, ...FILES)).toMatchObject(DONE);
    expect((await check()).stdout).toContain('INCOMPLETE: 22 of 22 steps passed. 0 of 4 required checks passed.');
  });
});

test('the example client plays the plan of a run from the released version', async ({ expect }) => {
  const name = 'format-1-76e97cf.backup';
  const { secretKey, takenAt, facts } = descriptionOf(name);
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: secretKey };
  await runCommand(['restore', join(SAMPLES, name)], storage);
  const restored = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(restored.stop);
  const api = restored.as(facts.apiToken);
  const { id } = (await api.get('/baseline/status/one', { id: facts.statusId })).baselineTestPackage;
  const { checks, steps, ...plan } = await api.get(`/baseline/package/download/${id}`, undefined, { format: 'json' });
  expect(checks).toEqual({});

  // The sample's first packs were used before the backup was taken.
  const withSpares = steps.map((step) => ({ ...step, packs: step.spares[0] ?? [] }));
  const { userId, password, cert, key } = facts.soap;
  const sandbox = { ...restored.demo.sandbox, userId, password, certFile: 'cert.pem', keyFile: 'key.pem' };
  const folder = tempFolder(storage.DATA_DIR);
  const files = {
    'plan.json': JSON.stringify({ ...plan, steps: withSpares }),
    'user.json': JSON.stringify({ sandbox }),
    'cert.pem': cert,
    'key.pem': key,
  };
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
  const node = (...args) =>
    startProgram(folder, { NMVS_PORTAL_TOKEN: facts.apiToken }, process.execPath, ...args).ended;
  const expected = withSpares.map(({ testCase, step, operation, packs }) => {
    const code = packs.length === 1 ? packs[0].expects.returnCode : 'NMVS_SUCCESS';
    return `${testCase} ${step}  ${operation}  ${code}\n`;
  });
  expect(await node(CLIENT, ...FILES)).toEqual({ ...DONE, stdout: expected.join('') });
  writeFileSync(join(folder, 'nmvs-portal.mjs'), await restored.guest.get('/pipeline-tools/nmvs-portal.mjs'));
  expect(await node('nmvs-portal.mjs', 'check', id, '--url', restored.url)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nPASSED: 22 of 22 steps passed\.\n$/),
  });
});
