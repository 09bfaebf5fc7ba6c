import { expect, test } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { runCli } from '../../support/cli.ts';
import { freePort } from '../../support/ports.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();

test('check exits with code 2 and the reason when it cannot get a verdict', async () => {
  const supplier = await portal.connectedSupplier();
  const { id } = await startBaseline(supplier, { practice: true });
  const { id: tokenId, token } = await supplier.post('/user/api-tokens', { name: 'Nightly' });
  const env = { NMVS_PORTAL_TOKEN: token, DATA_DIR: portal.env.DATA_DIR };
  const check = (target = id, url = portal.url) => runCli(['check', target, '--url', url], env);
  expect(await check('no-such-id')).toEqual({ code: 2, output: 'The portal answered 404: Test pack set not found.\n' });
  expect(await check(id, `http://127.0.0.1:${await freePort()}`)).toMatchObject({
    code: 2,
    output: expect.stringContaining('could not be reached'),
  });
  expect((await runCli(['check', id], env)).code).toBe(2);
  await supplier.delete(`/user/api-tokens/${tokenId}`);
  expect(await check()).toMatchObject({ code: 2, output: expect.stringContaining('does not know the token') });
});
