import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { expect, test } from 'vitest';
import { pipelineFolder } from '../support/pipeline-job.ts';
import { HOUR, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const ROOT = join(import.meta.dirname, '../..');
const download = async (name) => (await portal.guest.get(`/pipeline-tools/${name}`)).toString();

test('the downloaded tools run a practice run with a user of its own, and delete that user', async () => {
  const { folder, command, node, readJson, furtherUsers } = await pipelineFolder(portal);
  const started = await command('practice', '--for', 'pharmacy', '--out', 'plan.json', '--user', 'keys/user.json');
  const { id } = readJson('plan.json');
  expect(started).toEqual({ code: 0, stdout: `${id}\n`, stderr: '' });

  const { portalUrl, sandbox } = readJson('keys/user.json');
  expect([portalUrl, Object.keys(sandbox)]).toEqual([portal.url, Object.keys(portal.demo.sandbox)]);
  const keys = realpathSync(join(folder, 'keys'));
  const { caFile, certFile, keyFile, p12File, p12Passphrase } = sandbox;
  for (const file of [caFile, certFile, keyFile, p12File, join(keys, 'user.json')])
    expect([dirname(file), statSync(file).mode & 0o777]).toEqual([keys, 0o600]);
  createSecureContext({ pfx: readFileSync(p12File), passphrase: p12Passphrase });
  const [user] = await furtherUsers();
  expect(user.userId).toBe(sandbox.userId);
  expect((Date.parse(user.expiresAt) - Date.now()) / HOUR).toBeCloseTo(2, 1);

  expect((await node('play-plan.mjs', 'plan.json', 'keys/user.json')).code).toBe(0);
  expect((await command('delete-user', 'keys/user.json')).code).toBe(0);
  expect([await furtherUsers(), readdirSync(keys)]).toEqual([[], []]);
  expect(await command('check', id)).toMatchObject({ code: 0, stdout: expect.stringContaining('22 of 22') });
});

test('the commands import only Node, name no path of the build, and carry the licences of their packages', async () => {
  const code = await download('nmvs-portal.mjs');
  expect(code.match(/(?<=^import .*from ")[^"]+/gm).filter((name) => !name.startsWith('node:'))).toEqual([]);
  expect(code).not.toMatch(/node_modules|src\/|drizzle|fastify/);
  expect(code).not.toContain(ROOT);
  const comments = code.replace(/^\/\/ ?/gm, '');
  for (const name of ['commander', 'zod'])
    expect(comments).toContain(readFileSync(join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8').trim());
});

test('the CI examples have this portal’s address, and no other name is offered', async () => {
  for (const name of ['github-actions.yml', 'gitlab-ci.yml'])
    expect(await download(name)).toContain(`NMVS_PORTAL_URL: "${portal.url}"`);
  for (const name of ['other.mjs', '..%2Fcli%2Fmain.js'])
    expect((await portal.call('GET', `/pipeline-tools/${name}`)).status).toBe(400);
});
