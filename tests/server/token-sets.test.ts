import { expect, test } from 'vitest';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const FORM = { testCaseName: 'A set', productName: 'Till', productVersion: '1', endCustomers: ['PHARMACY'] };

async function company(path) {
  const person = await portal.connectedSupplier();
  const token = portal.as((await person.post('/user/api-tokens', { name: 'Nightly' })).token);
  let version = 0;
  const create = async (caller, changes) =>
    (await caller.call('POST', path, { body: { ...FORM, productVersion: `${++version}`, packCount: 1, ...changes } }))
      .status;
  return { person, token, create };
}

test.each(['/std-test-package/create', '/baseline/package/create'])(
  'at %s only a person must download first, and only what a person created',
  async (path) => {
    const { person, token, create } = await company(path);
    const statuses = [];
    for (const caller of [token, token, person, token, person]) statuses.push(await create(caller));
    expect(statuses).toEqual([201, 201, 201, 201, 409]);
  },
);

test('a person cancels no set that a token is filling on another instance, and a token cancels none', async () => {
  const { person, token, create } = await company('/std-test-package/create');
  const setStage = (stage) => portal.rows(`update pack_sets set stage = '${stage}' where account_id = '${person.id}'`);
  const stages = async () =>
    (await portal.rows(`select stage from pack_sets where account_id = '${person.id}' order by created_at`)).map(
      ({ stage }) => stage,
    );
  for (const caller of [token, person, token]) {
    await setStage('FILLING');
    expect(await create(caller)).toBe(201);
  }
  expect(await stages()).toEqual(['FILLING', 'FILLING', 'READY']);
});
