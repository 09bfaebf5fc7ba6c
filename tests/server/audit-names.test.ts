import { expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { seedStaff } from '../support/factories.ts';
import { PASSWORD, product } from '../support/portal-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const trail = async (admin, q) => (await admin.get('/console/audit', { limit: 100, ...q })).docs;
const actions = async (admin, q) => (await trail(admin, q)).map(({ action }) => action);

test('a decision is found by the names that the console shows, until the account is deleted', async () => {
  const admin = await portal.staff();
  const reviewer = await portal.staff(
    await seedStaff(portal.platform, { name: 'Zoë Prüfer', countries: ['be', 'pt'] }),
  );
  const supplier = await portal.connectedSupplier({ companyName: 'Größe Apotheek' });
  await supplier.post('/user/country/register', { software: [{ ...product('pt'), productName: 'Balcão' }] });
  const { id } = await portal.waiting(supplier.email, 'pt', admin);
  await reviewer.post(`/console/registrations/${id}/decision`, {
    status: 'REJECTED_PERMANENTLY',
    reason: 'insufficient_info',
  });
  const run = await startBaseline(supplier, { productName: 'Kassenlösung' });
  await run.upload();
  await reviewer.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED', message: 'By exception.' });

  const search = 'grosse balcao portugal zoe prufer rejected permanently not enough information';
  expect(await trail(admin, { search })).toMatchObject([
    { subject: id, actorName: 'Zoë Prüfer', product: 'Balcão 1.0', countryName: 'Portugal' },
  ]);
  expect(await actions(admin, { search: 'kassenlosung belgium certified' })).toEqual(['baseline.certified']);

  await admin.delete(`/console/suppliers/${supplier.id}`);
  for (const search of ['grosse', 'balcao', 'kassenlosung']) expect(await trail(admin, { search }), search).toEqual([]);
  expect(await actions(admin, { search: 'prufer portugal' })).toEqual(['registration.decided']);
});

test('the rows under a former address stay with their member of staff', async () => {
  const admin = await portal.staff();
  const details = { name: 'Wanda Wanderer', role: 'REVIEWER', countries: ['be'] };
  const wanda = await seedStaff(portal.platform, { ...details, email: 'first@wander.example' });
  await portal.staff(wanda);
  for (const email of ['second@wander.example', 'third@wander.example'])
    await admin.put(`/console/staff/${wanda.id}`, { ...details, email });
  expect(await trail(admin, { search: 'third@wander.example', action: 'staff.changed' })).toMatchObject([
    { details: { from: 'second@wander.example', to: 'third@wander.example' } },
    { details: { from: 'first@wander.example', to: 'second@wander.example' } },
  ]);

  await portal.staff(await seedStaff(portal.platform, { name: 'Successor', email: 'first@wander.example' }));
  const signIns = async (actor) =>
    (await trail(admin, { actor, action: 'staff.signed-in' })).map((entry) => `${entry.actor} ${entry.actorName}`);
  expect(await signIns('third@wander.example')).toEqual(['first@wander.example Wanda Wanderer']);
  expect(await signIns('first@wander.example')).toEqual([
    'first@wander.example Successor',
    'first@wander.example Wanda Wanderer',
  ]);

  const before = await trail(admin, { search: 'wander.example' });
  const supplier = await portal.supplier();
  await supplier.post('/user/email/change', { email: 'second@wander.example', currentPassword: PASSWORD });
  await admin.delete(`/console/suppliers/${supplier.id}`);
  expect(await trail(admin, { search: 'wander.example' })).toEqual(before);
});

test('every page of a search gives the same total', async () => {
  const admin = await portal.staff();
  for (const name of ['a', 'b', 'c']) await admin.post('/console/settings/test-mail', { to: `${name}@paged.example` });
  const pages = await Promise.all(
    [1, 2, 3].map((page) => admin.get('/console/audit', { search: '@paged.example', limit: 2, page })),
  );
  expect(pages.map(({ docs, totalDocs }) => [docs.length, totalDocs])).toEqual([
    [2, 3],
    [1, 3],
    [0, 3],
  ]);
});
