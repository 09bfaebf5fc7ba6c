import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { pipelineFolder } from '../support/pipeline-job.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const PRACTICE = ['practice', '--for', 'pharmacy', '--out', 'plan.json', '--user', 'user.json'];

/** A proxy to the portal. After the portal has answered a call, `passes` decides whether the answer arrives. */
async function proxyWhere(passes) {
  const server = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const forwarded = request(portal.url + url, { method, headers }, async (answer) => {
      const body = await buffer(answer);
      if (await passes(`${method} ${url.split('?')[0]}`))
        outgoing.writeHead(answer.statusCode, answer.headers).end(body);
      else outgoing.destroy();
    });
    incoming.pipe(forwarded);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A folder with the files of an earlier job, which a failure must leave as they are. */
async function usedFolder() {
  const job = await pipelineFolder(portal);
  for (const name of ['plan.json', 'user.json']) writeFileSync(join(job.folder, name), 'earlier', { mode: 0o644 });
  mkdirSync(join(job.folder, 'folder'));
  const before = readdirSync(job.folder);
  async function expectCleanFailure(result, message) {
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
    expect([await job.furtherUsers(), readdirSync(job.folder)]).toEqual([[], before]);
    for (const name of ['plan.json', 'user.json']) expect(readFileSync(join(job.folder, name), 'utf8')).toBe('earlier');
  }
  return { ...job, expectCleanFailure };
}

test('a file that cannot be written leaves no user, and changes no file', async () => {
  const { command, expectCleanFailure } = await usedFolder();
  await expectCleanFailure(await command(...PRACTICE, '--out', 'folder'), /^folder could not be written/);
  await expectCleanFailure(await command(...PRACTICE, '--user', 'plan.json/user.json'), /could not be written/);
  await expectCleanFailure(await command(...PRACTICE, '--user', 'folder'), /^--user must name an ordinary file/);
  await expectCleanFailure(await command(...PRACTICE, '--user', './plan.json'), /must name different files/);
});

test('a user whose creation was not answered is found and deleted', async () => {
  const { node, expectCleanFailure } = await usedFolder();
  const url = await proxyWhere((call) => call !== 'POST /api/sandbox/users');
  await expectCleanFailure(await node('nmvs-portal.mjs', ...PRACTICE, '--url', url), /could not be reached/);
});

test('a job that is cancelled while its user is created deletes that user', async () => {
  const { start, expectCleanFailure } = await usedFolder();
  const url = await proxyWhere(async (call) => {
    if (call === 'POST /api/sandbox/users' && running.child.kill('SIGTERM')) await sleep(300);
    return true;
  });
  const running = start('nmvs-portal.mjs', ...PRACTICE, '--url', url);
  await expectCleanFailure(await running.ended, /^The command was stopped/);
});

test('a user that cannot be deleted is named', async () => {
  const { node, furtherUsers } = await usedFolder();
  const url = await proxyWhere((call) => !call.includes('/sandbox/users'));
  const { code, stderr } = await node('nmvs-portal.mjs', ...PRACTICE, '--url', url);
  const [{ name }] = await furtherUsers();
  expect([code, stderr]).toEqual([1, expect.stringContaining(`"${name}" may still exist`)]);
});

test('an earlier settings file is replaced by a private one, and delete-user works after the user has expired', async () => {
  const { command, folder } = await usedFolder();
  expect((await command(...PRACTICE)).code).toBe(0);
  expect(statSync(join(folder, 'user.json')).mode & 0o777).toBe(0o600);
  portal.advance(3 * HOUR);
  for (const message of [/files are deleted/, /does not exist/])
    expect(await command('delete-user', 'user.json')).toEqual({
      code: 0,
      stdout: expect.stringMatching(message),
      stderr: '',
    });
  expect(readdirSync(folder).filter((name) => name.startsWith('user'))).toEqual([]);
});

test('delete-user refuses a file that practice did not write', async () => {
  const { command } = await usedFolder();
  for (const file of ['user.json', join(portal.env.DATA_DIR, 'demo.json')])
    expect(await command('delete-user', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('is not a') });
});

test('the example client finds relative files beside the settings or in the working folder, and explains a mistake', async () => {
  const { command, node, folder, readJson } = await usedFolder();
  await command(...PRACTICE, '--user', 'folder/user.json');
  const { sandbox } = readJson('folder/user.json');
  const relative = { caFile: basename(sandbox.caFile), keyFile: `folder/${basename(sandbox.keyFile)}` };
  writeFileSync(join(folder, 'folder/user.json'), JSON.stringify({ sandbox: { ...sandbox, ...relative } }));
  expect((await node('play-plan.mjs', 'plan.json', 'folder/user.json')).code).toBe(0);
  for (const args of [[], ['plan.json'], ['plan.json', 'user.json'], ['plan.json', 'plan.json']])
    expect(await node('play-plan.mjs', ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^.+\nUsage/),
    });
});
