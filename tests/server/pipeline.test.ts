import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XmlDocument } from 'libxml2-wasm';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const EXAMPLE = { main: join(import.meta.dirname, '../../examples/play-plan.mjs') };

test('a pipeline runs practice, the example client and check', async () => {
  // The example client uses the demo's certificate files, so this test needs the sample supplier.
  const supplier = await portal.signIn(portal.demo.supplier);
  const { token } = await supplier.post('/user/api-tokens', { name: 'Nightly' });
  const env = { NMVS_PORTAL_TOKEN: `${token}\r`, DATA_DIR: portal.env.DATA_DIR };
  const [plan, junit] = ['out/plan.json', 'out/junit.xml'].map((name) => join(env.DATA_DIR, name));
  const practice = await runCli(
    ['practice', '--url', `${portal.url}/`, '--for', 'Pharmacy,wholesaler', '--out', plan],
    env,
  );
  const { id } = JSON.parse(readFileSync(plan, 'utf8'));
  expect(practice).toEqual({ code: 0, output: `${id}\n` });
  const check = () => runCli(['check', id, '--url', portal.url, '--junit', junit], env);
  const counts = () =>
    ['testcase', 'failure'].map((name) => XmlDocument.fromBuffer(readFileSync(junit)).find(`//${name}`).length);

  expect([(await check()).code, counts()]).toEqual([1, [63, 63]]);
  expect((await runCli([plan], env, EXAMPLE)).code).toBe(0);
  expect([await check(), counts()]).toEqual([
    { code: 0, output: expect.stringContaining('PASSED: 63 of 63 steps passed.') },
    [63, 0],
  ]);
  expect(await supplier.get('/baseline/status/4user')).toEqual([]);
});
