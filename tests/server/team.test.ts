import { once } from 'node:events';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { sweepUnconfirmed } from '../../src/server/features/privacy/delete-account.ts';
import { startBaseline } from '../support/baseline.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { enrolPerson } from '../support/staff-sign-in.ts';
import { DAY, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const JOINER = { firstName: 'Bo', lastName: 'Colleague', password: PASSWORD };

const accept = ({ token }) => portal.call('POST', '/user/team/accept', { body: { token, ...JOINER } });
const invite = (owner, email, role = 'VIEWER') =>
  owner.call('POST', '/user/team/invitations', { body: { email, role } });
const setRole = (owner, { personId }, role) => owner.call('PUT', `/user/team/members/${personId}`, { body: { role } });
const remove = (owner, { personId }) => owner.call('DELETE', `/user/team/members/${personId}`);
const rolesOf = async (person) => (await person.get('/user/team')).members.map(({ role }) => role).sort();
const login = (body) => portal.call('POST', '/user/auth/login', { body });

describe('an invitation', () => {
  test('works once, needs no review, and its mail holds only names', async () => {
    const owner = await portal.supplier({ software: [product('be'), product('pt')] });
    const { id, email, token } = await portal.invitation(owner, ' developer ');
    expect((await owner.get('/user/team')).invitations).toMatchObject([{ id, email, role: 'DEVELOPER' }]);
    const { companyName } = await portal.guest.get('/user/team/invitation', undefined, { t: token });
    expect((await portal.mail(email, /invited/)).text).toContain(
      `Ada Sample has invited you to join ${companyName} as a developer.`,
    );
    const weak = await portal.call('POST', '/user/team/accept', { body: { token, ...JOINER, password: 'Password1!' } });
    expect(weak.status).toBe(400);

    const answers = await Promise.all([accept({ token }), accept({ token })]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
    const person = await portal.signIn({ email, password: PASSWORD });
    expect(await person.get('/user/profile')).toMatchObject({
      email,
      companyName,
      role: 'DEVELOPER',
      contact: { email: owner.email },
    });
    expect((await owner.get('/user/team')).invitations).toEqual([]);

    await person.get('/user/auth/token', { selectedCountry: 'pt' });
    await person.put('/user/newsletter/subscribe', { optIn: true });
    expect((await portal.signIn(person)).selectedSoftwareCountry).toBe('pt');
    expect((await portal.signIn(owner)).selectedSoftwareCountry).toBe('be');
    expect((await owner.get('/user/profile')).activateNewsletter).toBe(false);
  });

  test('lasts seven days, and can be sent again or withdrawn', async () => {
    const owner = await portal.supplier();
    const first = await portal.invitation(owner);
    expect((await invite(owner, first.email)).status).toBe(409);
    portal.advance(7 * DAY - MINUTE);
    expect((await portal.call('GET', '/user/team/invitation', { query: { t: first.token } })).status).toBe(200);
    portal.advance(MINUTE);
    expect((await accept(first)).body.reason).toBe('token_invalid');
    const again = await portal.signIn(owner);
    expect((await again.get('/user/team')).invitations).toMatchObject([{ expired: true }]);
    await again.post(`/user/team/invitations/${first.id}/resend`);
    const token = linkIn(await portal.mail(first.email, /invited/, 2)).searchParams.get('t');
    expect((await accept(first)).status).toBe(400);
    expect((await portal.call('GET', '/user/team/invitation', { query: { t: token } })).status).toBe(200);
    await again.delete(`/user/team/invitations/${first.id}`);
    expect((await accept({ token })).status).toBe(400);
  });

  test('of an address that has an account, in any letter case, moves nobody', async () => {
    const [owner, other] = [await portal.supplier(), await portal.supplier()];
    expect((await invite(owner, other.email.toUpperCase())).body).toMatchObject({
      statusCode: 409,
      fields: { email: expect.stringContaining('another company') },
    });
    expect((await invite(owner, ` ${owner.email.toUpperCase()}`)).body.message).toContain('already in your team');
    expect([await rolesOf(owner), await rolesOf(other)]).toEqual([['OWNER'], ['OWNER']]);
  });

  test('waits while its address has a registration, which can be withdrawn', async () => {
    const owner = await portal.supplier();
    const invitation = await portal.invitation(owner);
    const { email } = invitation;
    await portal.guest.post('/user/register', registrationForm({ email }));
    expect((await accept(invitation)).body.reason).toBe('account_existed');
    const withdraw = (body) => portal.call('POST', '/user/register/withdraw', { body });
    expect((await withdraw({ email, password: 'Not-The-One-1' })).status).toBe(401);
    expect((await withdraw(owner)).status).toBe(409);
    expect((await withdraw({ email, password: PASSWORD })).status).toBe(200);
    expect((await accept(invitation)).status).toBe(200);

    const banned = await portal.applicant();
    await portal.decide(banned.email, { status: 'REJECTED_PERMANENTLY' });
    expect((await withdraw(banned)).status).toBe(409);
  });

  test('never lets the sweep of unconfirmed accounts delete a company', async () => {
    const owner = await portal.supplier();
    await portal.invitation(owner);
    const joined = await portal.colleague(owner, 'VIEWER');
    // Even a person who is unconfirmed by mistake must not take the company along.
    await portal.rows(
      sql`update users set confirmed_at = null, created_at = '2020-01-01' where id = ${joined.personId}`,
    );
    await sweepUnconfirmed(portal.platform, new AbortController().signal);
    expect(await rolesOf(owner)).toEqual(['OWNER', 'VIEWER']);
  });

  test('is refused when people and open invitations are 200', async () => {
    const owner = await portal.supplier();
    await portal.rows(sql`insert into invitations (supplier_id, email, role, token_hash, expires_at)
      select ${owner.id}, n || '@full.example', 'VIEWER', gen_random_uuid(), now() + interval '1 day' from generate_series(1, 198) n`);
    const answers = await Promise.all(['a', 'b'].map((name) => invite(owner, `${name}@full.example`)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
    expect(answers.find(({ status }) => status === 409).body.message).toContain('at most 200 people');
  });
});

describe('a change to the team', () => {
  test('that removes a person ends sign-ins, socket, links, tokens and invitations at once', async () => {
    const owner = await portal.connectedSupplier({ companyName: 'Leaving B.V.' });
    const person = await portal.colleague(owner, 'OWNER');
    const run = await startBaseline(person);
    await run.upload();
    const invitation = await portal.invitation(person);
    const pipeline = portal.as((await person.post('/user/api-tokens', { name: 'Nightly' })).token);
    const links = [person.downloadToken, (await person.get('/user/link-tokens')).baselineSet];
    const statuses = () =>
      Promise.all(
        [
          person.call('GET', '/user/profile'),
          pipeline.call('GET', '/baseline/status/4user'),
          ...links.map((token) => portal.call('GET', `/baseline/package/download/${run.id}`, { query: { token } })),
        ].map(async (answer) => (await answer).status),
      );
    expect(await statuses()).toEqual([200, 200, 200, 200]);
    const [own, other] = [
      await openLiveSocket(portal.url, person.token),
      await openLiveSocket(portal.url, owner.token),
    ];
    await expect.poll(() => own.messages.length && other.messages.length).toBeTruthy();
    // The socket's own check comes only every 30 seconds.
    const closed = once(own.socket, 'close', { signal: AbortSignal.timeout(20_000) });

    await remove(owner, person);
    expect(await statuses()).toEqual([401, 401, 401, 401]);
    expect((await closed)[0]).toBe(4401);
    await expect.poll(other.topics).toContain('team');
    other.socket.close();
    expect((await portal.mail(person.email, /removed/)).text).toContain('from Leaving B.V. Your portal account');
    expect([(await login(person)).status, (await accept(invitation)).status]).toEqual([401, 400]);
    expect((await owner.get('/baseline/status/one', { id: run.statusId })).submissions).toMatchObject([
      { submittedBy: 'Bo Colleague' },
    ]);
  });

  test('that lowers a role applies to the next request, and a viewer’s tokens stay revoked', async () => {
    const owner = await portal.connectedSupplier();
    const person = await portal.colleague(owner, 'OWNER');
    const pipeline = portal.as((await person.post('/user/api-tokens', { name: 'Nightly' })).token);
    await setRole(owner, person, 'DEVELOPER');
    expect((await invite(person, 'late@team.example')).body.message).toContain(
      'Only an owner may do this, and you are a developer.',
    );
    expect(await owner.get('/user/api-tokens')).toMatchObject([{ name: 'Nightly', createdBy: 'Bo Colleague' }]);
    expect((await pipeline.call('GET', '/sandbox/users')).status).toBe(200);
    await setRole(owner, person, 'VIEWER');
    expect((await person.call('POST', '/user/api-tokens', { body: { name: 'Late' } })).status).toBe(403);
    await setRole(owner, person, 'DEVELOPER');
    expect((await pipeline.call('GET', '/sandbox/users')).status).toBe(401);
  });

  test('always leaves an owner, also when two act at once', async () => {
    for (const change of [remove, (by, whom) => setRole(by, whom, 'VIEWER'), (by) => remove(by, by)]) {
      const first = await portal.supplier();
      expect((await change(first, first)).status).toBe(409);
      const [second, watcher] = [await portal.colleague(first, 'OWNER'), await portal.colleague(first, 'DEVELOPER')];
      const answers = await Promise.all([change(first, second), change(second, first)]);
      expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
      const { members } = await watcher.get('/user/team');
      expect(members.filter(({ role }) => role === 'OWNER')).toHaveLength(1);
      expect(members.filter(({ isContact }) => isContact)).toHaveLength(1);
      expect((await remove(watcher, watcher)).status).toBe(200);
    }
  });

  test('by an administrator names a new owner, and the present one is told', async () => {
    const [owner, admin] = [await portal.supplier(), await portal.staff()];
    const person = await portal.colleague(owner, 'VIEWER');
    const name = (email) => admin.post(`/console/suppliers/${owner.id}/owners`, { email });
    expect(await name(person.email)).toEqual({ invited: false });
    expect((await portal.mail(owner.email, /new owner/)).text).toContain(person.email);
    const heir = `heir-${person.email}`;
    expect(await name(heir)).toEqual({ invited: true });
    await remove(person, owner);
    await accept({ token: linkIn(await portal.mail(heir, /invited/)).searchParams.get('t') });
    expect(await rolesOf(person)).toEqual(['OWNER', 'OWNER']);
    const { docs } = await person.get('/user/activity', undefined, { kind: 'people' });
    expect(docs).toContainEqual(
      expect.objectContaining({ actor: 'Portal staff', text: `Named ${heir} as a new owner` }),
    );
    expect((await person.get('/user/activity', undefined, { actor: portal.demo.admin.email })).docs).toEqual([]);
  });
});

test('colleagues share the work: one row in each queue, own sets, and decisions for owners and the submitter', async () => {
  const owner = await portal.connectedSupplier();
  const [submitter, bystander, viewer] = [
    await portal.colleague(owner, 'DEVELOPER', { firstName: 'Cy' }),
    await portal.colleague(owner, 'DEVELOPER'),
    await portal.colleague(owner, 'VIEWER'),
  ];
  const form = { testCaseName: 'Own', productName: 'Till', productVersion: '0.1', endCustomers: ['PHARMACY'] };
  for (const kind of ['std-test-package', 'baseline/package']) {
    const { id } = await bystander.post(`/${kind}/create`, form);
    await viewer.get(`/${kind}/download/${id}`);
    const next = { body: { ...form, productVersion: '0.2' } };
    expect((await bystander.call('POST', `/${kind}/create`, next)).status).toBe(409);
    expect((await owner.call('POST', `/${kind}/create`, next)).status).toBe(201);
  }

  const run = await startBaseline(submitter);
  expect((await run.protocol()).contact).toMatchObject({ firstName: 'Cy', email: submitter.email });
  await run.upload();
  const admin = await portal.staff();
  expect((await admin.get('/console/registrations', { search: owner.email })).docs).toHaveLength(1);
  const queue = await admin.get('/console/baselines', { status: 'CERTIFICATION_REQUESTED', limit: 100 });
  expect(queue.docs.filter(({ id }) => id === run.statusId)).toMatchObject([{ email: owner.email }]);
  await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFICATION_DENIED', message: 'No.' });
  expect((await portal.mail(submitter.email, /not approved/)).text).toContain('Dear Cy Colleague,');
  await portal.mail(owner.email, /not approved/);
  await expect.poll(async () => (await portal.rows(sql`select from jobs where name = 'send-mail'`)).length).toBe(0);
  for (const { email } of [bystander, viewer]) expect(await portal.mails(email, /not approved/)).toEqual([]);

  const pipeline = portal.as((await submitter.post('/user/api-tokens', { name: 'Nightly' })).token);
  const { userId } = await pipeline.post('/sandbox/users', { name: 'Job' });
  const { docs } = await viewer.get('/user/activity', undefined, { actor: submitter.email.toUpperCase() });
  const product = `Till ${run.form.productVersion}`;
  expect(docs.map(({ actorName, byToken, text }) => [actorName, byToken, text])).toEqual([
    ['Cy Colleague', true, `Created the sandbox user ${userId}`],
    ['Cy Colleague', false, 'Created the API token “Nightly”'],
    ['Cy Colleague', false, `Submitted ${product} to Belgium`],
    ['Cy Colleague', false, `Started a baseline of ${product} for Belgium`],
    ['Cy Colleague', false, 'Joined as a developer'],
  ]);
  expect((await (await portal.supplier()).get('/user/activity')).docs).toEqual([]);
});

describe('a second factor', () => {
  test('is asked only of a person who has one, and each code works once', async () => {
    const owner = await portal.supplier();
    const before = await portal.colleague(owner, 'VIEWER');
    const person = await enrolPerson(portal, before);
    const credentials = { email: person.email, password: PASSWORD };
    expect((await before.call('GET', '/user/profile')).status).toBe(401);
    expect([(await login(owner)).status, (await login(credentials)).body.reason]).toEqual([200, 'code_required']);
    expect((await portal.call('POST', '/user/auth/authenticator', { body: credentials })).status).toBe(401);
    for (const code of [person.nextCode(), person.recoveryCodes[0].toLowerCase()]) {
      const twice = [await login({ ...credentials, code }), await login({ ...credentials, code })];
      expect(twice.map(({ status }) => status)).toEqual([200, 401]);
    }

    await portal.guest.post('/user/password/forgot', credentials);
    const token = linkIn(await portal.mail(person.email, /Reset your password/)).searchParams.get('t');
    await portal.guest.post('/user/password/reset', { token, password: PASSWORD });
    expect((await login(credentials)).body.reason).toBe('code_required');

    const again = portal.as((await login({ ...credentials, code: person.nextCode() })).body.token);
    const turnOff = (code) =>
      again.call('POST', '/user/second-factor/turn-off', { body: { currentPassword: PASSWORD, code } });
    const { recoveryCodes } = await again.post('/user/second-factor/recovery-codes', {
      currentPassword: PASSWORD,
      code: person.nextCode(),
    });
    expect([(await turnOff(person.recoveryCodes[1])).status, (await turnOff(recoveryCodes[0])).status]).toEqual([
      400, 200,
    ]);
    expect((await login(credentials)).status).toBe(200);
  });

  test('can be required by an owner who has one, and reset for a colleague', async () => {
    const plain = await portal.supplier();
    const person = await portal.colleague(plain, 'DEVELOPER');
    const pipeline = portal.as((await person.post('/user/api-tokens', { name: 'Nightly' })).token);
    const rule = { body: { required: true } };
    expect((await plain.call('PUT', '/user/team/second-factor', rule)).status).toBe(409);
    const owner = await enrolPerson(portal, plain);
    expect((await owner.call('PUT', '/user/team/second-factor', rule)).status).toBe(200);
    expect((await person.call('GET', '/user/profile')).status).toBe(401);
    expect((await pipeline.call('GET', '/baseline/products')).status).toBe(200);
    expect((await login(person)).body).toMatchObject({ statusCode: 403, reason: 'enrolment_required' });

    const enrolled = await enrolPerson(portal, person);
    const proof = { body: { currentPassword: PASSWORD, code: enrolled.nextCode() } };
    expect((await enrolled.call('POST', '/user/second-factor/turn-off', proof)).status).toBe(409);
    const reset = ({ personId }) => owner.call('POST', `/user/team/members/${personId}/reset-second-factor`, proof);
    expect([(await reset(owner)).status, (await reset(person)).status]).toEqual([409, 200]);
    expect((await enrolled.call('GET', '/user/profile')).status).toBe(401);
    expect((await login(person)).body.reason).toBe('enrolment_required');
  });
});
