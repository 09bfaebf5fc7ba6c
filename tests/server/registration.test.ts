import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { useRealCrypto } from '../support/cheap-crypto.ts';
import { eventually, linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { DAY, MINUTE, startTestPortal, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const register = (body) => portal.call('POST', '/user/register', { body });
const signIn = ({ email, password }) => portal.call('POST', '/user/auth/login', { body: { email, password } });
const confirm = (link) =>
  portal.call('GET', '/user/confirm', { q: { email: link.searchParams.get('e'), token: link.searchParams.get('t') } });

describe('registering', () => {
  test('leads through confirmation and review to a sign-in, with its own reason at each stage', async () => {
    useRealCrypto();
    const form = registrationForm({
      email: 'ada+till@stages.example',
      software: [product('be'), product('pt'), { ...product('be'), productName: 'Ward' }],
    });
    expect((await register(form)).status).toBe(201);
    expect((await signIn(form)).body).toEqual({
      statusCode: 403,
      reason: 'pending_confirmation',
      message: 'Email is not yet confirm',
    });

    const link = linkIn(await portal.mail(form.email, /Confirm your e-mail/));
    expect((await confirm(link)).status).toBe(200);
    expect((await confirm(link)).body).toMatchObject({
      statusCode: 409,
      message: 'Email address is already confirmed',
    });
    const { id } = await portal.waiting(form.email, 'pt');
    expect((await signIn(form)).body.reason).toBe('pending_approval');
    await expect
      .poll(async () =>
        (await portal.mails(portal.demo.reviewer.email, /Portugal is waiting/)).some(({ text }) => text.includes(id)),
      )
      .toBe(true);

    await portal.decide(form.email, { status: 'ACCEPTED', message: 'Welcome <b>aboard</b>' });
    const decision = await portal.mail(form.email, /Belgium was accepted/);
    expect(decision.text).toContain('> Welcome <b>aboard</b>');
    expect(decision.html).toContain('Welcome &lt;b&gt;aboard&lt;/b&gt;');
    expect((await signIn(form)).body).toEqual({
      id: expect.any(String),
      token: expect.any(String),
      downloadToken: expect.any(String),
      email: form.email,
      sandbox1UsernameAvailable: false,
      selectedSoftwareCountry: 'be',
      softwareCountry: [
        { country: 'be', status: 'ACCEPTED' },
        { country: 'pt', status: 'PENDING_APPROVAL' },
      ],
    });
    expect(await portal.mails(form.email, /Confirm your e-mail/)).toHaveLength(1);
  });

  test('input as people type it gives the same account as clean input', async () => {
    const clean = {
      firstName: 'Łukasz José',
      lastName: "O'Brien van der Berg-Müller",
      companyName: 'Sample Oy',
      phone: '+3225550123',
      website: 'https://www.sample.example',
    };
    const form = registrationForm({
      email: ' Lukasz@Typed.EXAMPLE\u00a0',
      firstName: '  Łukasz  Jose\u0301 ',
      lastName: "O'Brien van der Berg-Müller\u200b",
      companyName: 'Sample\r\nOy\u0000',
      phone: '+32 (0)2 555.01.23',
      website: ' WWW.Sample.example/ ',
      keyClients: ' ',
      address: { street: 'Rue 1', complement: '', zip: ' 1000', city: 'Bruxelles', country: 'BE' },
      software: [product(' BE ')],
    });
    await portal.guest.post('/user/register', form);
    await portal.confirm('lukasz@typed.example');
    await portal.decide('lukasz@typed.example', { status: 'ACCEPTED' });
    const profile = await (await portal.signIn({ email: 'LUKASZ@typed.example ', password: PASSWORD })).get(
      '/user/profile',
    );
    expect(profile).toMatchObject({ ...clean, email: 'lukasz@typed.example', software: [product('be')] });
    expect(profile.address).toEqual({ street: 'Rue 1', zip: '1000', city: 'Bruxelles', country: 'be' });
    expect(profile).not.toHaveProperty('keyClients');
  });

  test.each(['02 555 01 23', '0032 2 555 01 23', '02/555.01.23'])(
    'the phone number %s is read as one of the address’s country',
    async (phone) => {
      const { email } = await portal.applicant({ phone });
      const { applicant } = await (await portal.staff()).get(
        `/console/registrations/${(await portal.waiting(email)).id}`,
      );
      expect(applicant.phone).toBe('+3225550123');
    },
  );

  test('an invalid form names every field at once', async () => {
    const { status, body } = await register(
      registrationForm({
        salutation: undefined,
        firstName: 'R2D2',
        lastName: '',
        email: 'ada@',
        password: 'Ab1!',
        phone: 'call me',
        website: 'javascript:alert(1)',
        companyName: 'x'.repeat(201),
        activityAreas: [],
        software: [{ ...product('be'), version: undefined }],
        termsAccepted: false,
      }),
    );
    expect(status).toBe(400);
    expect(body.fields).toEqual({
      salutation: 'Please select one of the options above.',
      firstName: 'This field must contain only letters.',
      lastName: 'This field is required.',
      email: 'Please enter a valid email address.',
      password: 'Must be at least 8 characters long',
      phone: 'Please enter a valid phone number.',
      website: 'Please enter a valid URL.',
      companyName: 'Must not exceed 200 characters.',
      activityAreas: 'Must have at least 1 item(s).',
      'software.0.version': 'This field is required.',
      termsAccepted: 'You must agree to the terms and conditions.',
    });
    expect(body.message).toEqual(
      expect.arrayContaining([
        'firstName: This field must contain only letters.',
        'lastName: This field is required',
        'email: Invalid email address',
        'password: Minimum length is 8',
        'website: Invalid URL',
        'companyName: Maximum length is 200',
        'termsAccepted: You must accept the terms and conditions',
      ]),
    );
  });

  test.each([null, [], 'text', { software: [null], address: 7, phone: {} }])(
    'the body %j is answered with 400',
    async (body) => {
      expect((await register(body)).status).toBe(400);
    },
  );

  test.each(['Password1!', 'P@ssw0rd', 'Qwerty123!', 'Nmvs-Portal2026!', 'Tulip-Haaarbour-71', 'tulip-harbour-71'])(
    'the password %s is refused',
    async (password) => {
      expect((await register(registrationForm({ password }))).body.fields).toHaveProperty('password');
    },
  );

  test('the United Kingdom is unsupported until it is offered, and then needs three more fields', async ({
    onTestFinished,
  }) => {
    const uk = {
      software: [product('uk')],
      website: 'uk.example',
      softwareCountrySupplements: { nhsId: 'X1', companyRegistrationNumber: '0123' },
    };
    expect((await register(registrationForm(uk))).body).toMatchObject({
      reason: 'unsupported_country',
      fields: { 'software.0.country': 'Country unsupported' },
    });
    const admin = await portal.staff();
    const country = { name: 'United Kingdom', baseline: 'REQUIRED', chapter8Required: false, nams: false };
    await admin.put('/console/countries/uk', { ...country, offered: true });
    onTestFinished(() => admin.put('/console/countries/uk', { ...country, offered: false }));
    const required = 'This field is required for United Kingdom';
    expect((await register(registrationForm({ software: uk.software }))).body.fields).toEqual({
      website: required,
      'softwareCountrySupplements.nhsId': required,
      'softwareCountrySupplements.companyRegistrationNumber': required,
    });
    expect((await register(registrationForm(uk))).status).toBe(201);
    expect(
      (await register(registrationForm({ address: { street: 'a', zip: 'b', city: 'c', country: 'gb' } }))).status,
    ).toBe(201);
  });

  test('eight registrations of one address at once make one account', async () => {
    const form = registrationForm();
    const answers = await Promise.all(Array.from({ length: 8 }, () => register(form)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(7).fill(409)]);
    expect(answers.find(({ status }) => status === 409).body).toMatchObject({
      reason: 'account_existed',
      message: 'User already exists',
    });
    expect((await (await portal.staff()).get('/console/registrations', { search: form.email })).totalDocs).toBe(1);
  });

  test('a link lasts 7 days, and the right password gets a new one', async () => {
    const form = registrationForm();
    await register(form);
    const first = linkIn(await portal.mail(form.email, /Confirm/));
    portal.advance(7 * DAY + MINUTE);
    expect((await confirm(first)).body).toMatchObject({ statusCode: 400, message: 'Invalid token' });
    expect((await portal.call('POST', '/user/confirm/resend', { body: { ...form, password: 'wrong' } })).status).toBe(
      401,
    );
    await portal.guest.post('/user/confirm/resend', form);
    expect((await confirm(linkIn(await portal.mail(form.email, /Confirm/, 2)))).status).toBe(200);
  });
});

describe('after a rejection', () => {
  test.each(['insufficient_info', 'multi_accounts', 'general_rejection'])(
    'the reason %s is shown only after the right password',
    async (reason) => {
      const form = await portal.applicant();
      await portal.decide(form.email, { status: 'REJECTED', reason, message: 'Name your product.' });
      expect((await signIn(form)).body).toEqual({
        statusCode: 403,
        reason,
        message: expect.stringContaining('Name your product.'),
      });
      expect((await signIn({ ...form, password: 'wrong' })).body).toEqual(
        (await signIn({ email: 'nobody@nowhere.example', password: 'wrong' })).body,
      );
      expect((await portal.mail(form.email, /rejected/)).text).toContain('Name your product.');
    },
  );

  test('registering again with the same password is a new application, and the reviewer sees the history', async () => {
    const form = await portal.applicant();
    await portal.decide(form.email, { status: 'REJECTED', message: 'Too little.' });
    expect((await register({ ...form, password: 'Another-Harbour-72' })).body.reason).toBe('account_existed');
    expect((await register({ ...form, companyName: 'Renamed' })).body).toEqual({ confirmationNeeded: false });
    const application = await (await portal.staff()).get(
      `/console/registrations/${(await portal.waiting(form.email)).id}`,
    );
    expect(application).toMatchObject({
      companyName: 'Renamed',
      message: null,
      decisions: [{ status: 'REJECTED', message: 'Too little.' }],
    });
  });

  test('a supplier whom another country has accepted cannot register again', async () => {
    const form = await portal.applicant({ software: [product('be'), product('pt')] });
    await portal.decide(form.email, { status: 'ACCEPTED' });
    await portal.decide(form.email, { status: 'REJECTED' }, 'pt');
    const again = { ...form, companyName: 'Renamed', software: [product('pt')] };
    expect((await register(again)).body.reason).toBe('account_existed');
  });

  test('a permanent rejection closes that country and no other', async () => {
    const form = await portal.applicant();
    await portal.decide(form.email, { status: 'REJECTED_PERMANENTLY' });
    expect((await signIn(form)).body.message).toContain('final');
    expect((await register(form)).body).toMatchObject({
      statusCode: 409,
      fields: { 'software.0.country': expect.stringContaining('permanently') },
    });
    expect((await register({ ...form, software: [product('nl')] })).status).toBe(201);
  });
});

test('a supplier applies for a second country, and can switch to it only once accepted', async () => {
  const supplier = await portal.supplier();
  const apply = (country) =>
    supplier.call('POST', '/user/country/register', { body: { software: [product(country)] } });
  const select = () => supplier.call('GET', '/user/auth/token', { q: { selectedCountry: 'pt' } });
  expect((await apply('be')).status).toBe(409);
  expect((await apply('pt')).status).toBe(201);
  expect((await select()).status).toBe(403);
  await portal.decide(supplier.email, { status: 'REJECTED', message: 'Not yet.' }, 'pt');
  expect((await supplier.get('/user/profile')).softwareCountry[1]).toMatchObject({
    country: 'pt',
    status: 'REJECTED',
    message: 'Not yet.',
  });
  expect((await apply('pt')).status).toBe(201);
  await portal.decide(supplier.email, { status: 'ACCEPTED' }, 'pt');
  const { body } = await select();
  expect(body.selectedSoftwareCountry).toBe('pt');
  expect(body.token).not.toBe(supplier.token);
  expect((await portal.signIn(supplier)).selectedSoftwareCountry).toBe('pt');
});

test('a registration waits until the document service accepts it', async ({ onTestFinished }) => {
  const posts = [];
  let status = 503;
  const service = createServer(async (request, response) => {
    posts.push({ headers: request.headers, body: await json(request) });
    response.writeHead(status).end();
  });
  await once(service.listen(0, '127.0.0.1'), 'listening');
  const own = await startTestPortal({
    DOCUMENT_SERVICE_URL: `http://clerk:s3cret@127.0.0.1:${service.address().port}/file`,
  });
  onTestFinished(() => Promise.all([own.stop(), service.close()]));

  const form = await own.applicant();
  /** Moves the clock past the wait between two attempts. */
  async function nextAttempt() {
    const before = posts.length;
    await eventually(() => {
      own.advance(MINUTE);
      return posts.length > before;
    }, 'the next attempt');
  }
  await nextAttempt();
  await nextAttempt();
  expect((await own.call('POST', '/user/auth/login', { body: form })).body).toMatchObject({
    reason: 'pending_fetch',
    message: 'Pending SharePoint account fetch',
  });
  status = 201;
  await nextAttempt();
  await own.waiting(form.email);
  expect(posts.at(-1).body).toMatchObject({ email: form.email, country: 'be' });
  expect(posts.at(-1).headers.authorization).toBe(`Basic ${btoa('clerk:s3cret')}`);
  expect(new Set(posts.map(({ headers }) => headers['idempotency-key'])).size).toBe(1);
  expect(JSON.stringify(posts.map(({ body }) => body))).not.toMatch(/password|argon/i);
  expect(own.logged.join('')).not.toContain('s3cret');
});
