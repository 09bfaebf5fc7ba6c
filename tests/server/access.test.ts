import { beforeAll, expect, test } from 'vitest';
import { ALL_ROUTES } from '../../src/contract/all-routes.ts';
import { PDF, startBaseline } from '../support/baseline.ts';
import { verifyAnswers } from '../support/checks.ts';
import { seedStaff } from '../support/factories.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, PASSWORD, product } from '../support/portal-client.ts';
import { screenshotForm } from '../support/screenshots.ts';
import { enrolPerson } from '../support/staff-sign-in.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const NO_ID = '00000000-0000-4000-8000-000000000001';
const nameOf = ({ method, path }) => `${method} ${path}`;

const WHO_MAY = {
  public: ['guest', 'made-up token', 'supplier', 'API token', 'download token', 'download link', 'reviewer', 'admin'],
  supplier: ['supplier'],
  pipeline: ['supplier', 'API token'],
  link: ['supplier', 'download link'],
  download: ['supplier', 'API token', 'download link'],
  reviewer: ['reviewer', 'admin'],
  admin: ['admin'],
};

async function callers() {
  const supplier = await portal.connectedSupplier();
  return {
    guest: {},
    'made-up token': { token: 'x'.repeat(43) },
    supplier: { token: supplier.token },
    'API token': { token: (await supplier.post('/user/api-tokens', { name: 'A pipeline' })).token },
    'download token': { token: supplier.downloadToken },
    'download link': { query: { token: supplier.downloadToken } },
    reviewer: { token: (await portal.staff('reviewer')).token },
    admin: { token: (await portal.staff()).token },
  };
}

test('the route table and the OpenAPI file hold the same routes', async () => {
  const { paths } = await portal.guest.get('/openapi.json');
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) => `${method.toUpperCase()} ${path.replace('/api', '').replace(/\{(\w+)\}/g, ':$1')}`,
    ),
  );
  expect(served.sort()).toEqual(ALL_ROUTES.map(nameOf).sort());
});

test('every route admits exactly the callers that it declares', async () => {
  let everyone = await callers();
  for (const route of ALL_ROUTES.filter(({ access }) => access !== 'demo')) {
    const answers = await Promise.all(
      Object.entries(everyone).map(async ([name, credentials]) => {
        const request = { ...credentials, body: route.body && {} };
        const { status } = await portal.call(route.method, route.path.replace(/:\w+/g, NO_ID), request);
        expect(status, `${nameOf(route)} as ${name}`).toBeLessThan(500);
        return { name, status };
      }),
    );
    const admitted = answers.filter(({ status }) => status !== 401 && status !== 403).map(({ name }) => name);
    expect(admitted, nameOf(route)).toEqual(WHO_MAY[route.access]);
    if (route.path.endsWith('/logout')) everyone = await callers();
  }
});

// These two lists are written by hand, and share nothing with the product's table.
const ONLY_OWNERS = [
  'GET /user/export',
  'POST /user/delete',
  'PATCH /user/company',
  'POST /user/country/register',
  'POST /user/team/invitations',
  'POST /user/team/invitations/:id/resend',
  'DELETE /user/team/invitations/:id',
  'PUT /user/team/members/:id',
  'DELETE /user/team/members/:id',
  'POST /user/team/members/:id/reset-second-factor',
  'PUT /user/team/second-factor',
];
const VIEWERS_MAY_SEND = [
  'POST /user/auth/logout',
  'POST /user/password/change',
  'POST /user/email/change',
  'PUT /user/me/name',
  'POST /user/me/delete',
  'PUT /user/newsletter/subscribe',
  'POST /user/sign-ins/end-others',
  'POST /user/second-factor/recovery-codes',
  'POST /user/second-factor/turn-off',
  'POST /user/contact/auth',
  'POST /user/contact/requests/:id/replies',
  'POST /faq/search',
  'POST /sws-docs/register-telemetry',
];

test('every route of a supplier admits exactly the roles that may use it', async () => {
  const owner = await portal.connectedSupplier();
  const people = {
    owner,
    developer: await portal.colleague(owner, 'DEVELOPER'),
    viewer: await portal.colleague(owner, 'VIEWER'),
  };
  const routes = ALL_ROUTES.filter(({ access }) => WHO_MAY[access]?.includes('supplier') && access !== 'public');
  expect(routes.map(nameOf)).toEqual(expect.arrayContaining([...ONLY_OWNERS, ...VIEWERS_MAY_SEND]));
  for (const route of routes.toSorted((a, b) => a.path.endsWith('/logout') - b.path.endsWith('/logout'))) {
    const name = nameOf(route);
    const admitted = [];
    for (const [role, person] of Object.entries(people)) {
      const { status, body } = await person.call(route.method, route.path.replace(/:\w+/g, NO_ID), {
        body: route.body && {},
      });
      expect(status, `${name} as ${role}`).not.toBe(401);
      if (body?.reason !== 'role_too_low') admitted.push(role);
      else expect(status).toBe(403);
    }
    const isForAll = route.method === 'GET' || VIEWERS_MAY_SEND.includes(name);
    const expected = ONLY_OWNERS.includes(name) ? 1 : isForAll ? 3 : 2;
    expect(admitted, name).toEqual(Object.keys(people).slice(0, expected));
  }
});

test('a link token opens one kind of file while its sign-in lasts, and no token in a URL opens the export', async () => {
  const supplier = await portal.signIn(portal.demo.supplier);
  async function openedBy(token) {
    const opened = [];
    for (const route of ALL_ROUTES.filter(
      ({ method, access }) => method === 'GET' && !['public', 'demo'].includes(access),
    )) {
      const { status } = await portal.call('GET', route.path.replace(/:\w+/g, NO_ID), { query: { token } });
      if (status !== 401) opened.push(route.path);
    }
    return opened;
  }
  const tokens = await supplier.get('/user/link-tokens');
  expect(await openedBy(tokens.document)).toEqual(['/sws-docs/files/:id']);
  expect(await openedBy(tokens.standardSet)).toEqual(['/std-test-package/download/:id']);
  expect(await openedBy(tokens.baselineSet)).toEqual(['/baseline/package/download/:id']);
  expect(await openedBy(supplier.downloadToken)).not.toContain('/user/export');
  await supplier.post('/user/auth/logout');
  expect(await openedBy(tokens.document)).toEqual([]);
});

test('only these routes are open to guests', () => {
  expect(
    ALL_ROUTES.filter(({ access }) => access === 'public')
      .map(nameOf)
      .sort(),
  ).toEqual([
    'GET /.well-known/jwks.json',
    'GET /captcha/challenge',
    'GET /certificates',
    'GET /certificates/:id',
    'GET /certificates/:id/pdf',
    'GET /countries',
    'GET /health',
    'GET /health/readiness',
    'GET /legal/:kind',
    'GET /pipeline-tools/:name',
    'GET /pki/trust-anchor',
    'GET /portal-setting/contact-form-announcement',
    'GET /portal-setting/maintenance',
    'GET /portal-setting/maintenance/due',
    'GET /portal-setting/site',
    'GET /sandbox/wsdl/:version',
    'GET /user/confirm',
    'GET /user/contact/linked',
    'GET /user/contact/linked/files/:id',
    'GET /user/password/verify-token',
    'GET /user/registration-comments',
    'GET /user/team/invitation',
    'POST /console/auth/authenticator',
    'POST /console/auth/authenticator/confirm',
    'POST /console/auth/login',
    'POST /console/auth/password',
    'POST /pki/certificate',
    'POST /user/auth/authenticator',
    'POST /user/auth/authenticator/confirm',
    'POST /user/auth/login',
    'POST /user/confirm/resend',
    'POST /user/contact/linked/replies',
    'POST /user/contact/no_auth',
    'POST /user/email/confirm',
    'POST /user/newsletter/unsubscribe',
    'POST /user/password/forgot',
    'POST /user/password/reset',
    'POST /user/register',
    'POST /user/register/check',
    'POST /user/register/rejected',
    'POST /user/register/withdraw',
    'POST /user/registration-comments',
    'POST /user/team/accept',
  ]);
});

/** For each route that names an object: a request for an object of the owner, who is in the Netherlands. */
let owned;
let owner;

beforeAll(async () => {
  owner = await portal.connectedSupplier({ software: [product('nl'), product('fr')] });
  const [open, certified] = [await startBaseline(owner), await startBaseline(owner)];
  await open.play();
  const practice = await startBaseline(owner, { practice: true });
  await practice.play();
  const screenshot = (await certified.addScreenshot('G110', 'T1')).body;
  const [submission] = (await certified.upload()).body.submissions;
  await (await portal.staff()).post(`/console/baselines/${certified.statusId}/decision`, {
    status: 'CERTIFIED',
    message: 'By exception.',
  });
  const { reference } = await owner.post('/user/contact/auth', contactForm({ country: 'nl' }));
  const [request] = (await (await portal.staff()).get('/console/support', { search: reference })).docs;
  const upload = new FormData();
  upload.append('statusId', open.statusId);
  upload.append('file', new Blob([PDF]), 'protocol.pdf');
  const set = await owner.createSet();
  const { trxId } = await owner.soap.send('G110', set.active[0]);
  const registration = await portal.waiting((await portal.applicant({ software: [product('nl')] })).email, 'nl');
  const invitation = await portal.invitation(owner);
  const colleague = await portal.colleague(owner, 'DEVELOPER');
  await enrolPerson(portal, colleague);
  const admin = await portal.staff();
  await owner.post(`/user/contact/requests/${request.id}/replies`, formOf({}, PDF));
  const fileId = (await admin.get(`/console/support/${request.id}`)).replies[0].file.id;
  const inReview = await startBaseline(owner);
  const waivable = (await inReview.upload()).body.submissions[0];
  const notice = await admin.post('/console/service-notices', { country: 'nl', title: 'A notice', content: 'Text.' });
  const news = { kind: 'NEWS', title: 'Dutch news', content: 'Text.', countries: ['nl'], isPublished: true };
  const article = await admin.post('/console/articles', news);
  const details = { docTitle: 'Dutch', docType: 'OTHER', docCategory: 'NMVS', relatedRelease: 'current_release' };
  const document = await admin.post('/console/documents', formOf({ ...details, countries: 'nl' }, PDF));
  const [comment, nobody] = [{ text: 'A comment.' }, { staffId: null }];
  owned = {
    'GET /baseline/status/:id/comments': { id: open.statusId },
    'POST /baseline/status/:id/comments': { id: open.statusId, body: comment },
    'GET /console/baselines/:id/comments': { id: open.statusId },
    'POST /console/baselines/:id/comments': { id: open.statusId, body: comment },
    'GET /console/registrations/:id/comments': { id: registration.id },
    'POST /console/registrations/:id/comments': { id: registration.id, body: comment },
    'PUT /console/baselines/:id/assignee': { id: open.statusId, body: nobody },
    'PUT /console/registrations/:id/assignee': { id: registration.id, body: nobody },
    'PUT /console/support/:id/assignee': { id: request.id, body: nobody },
    'POST /console/submissions/:id/waivers': { id: waivable.id, body: { testCase: 'LABELS', reason: 'A reason.' } },
    'DELETE /console/submissions/:id/waivers': { id: waivable.id, query: { testCase: 'LABELS' } },
    'GET /user/contact/requests/:id': { id: request.id },
    'POST /user/contact/requests/:id/replies': { id: request.id, body: formOf({ message: 'More.' }) },
    'GET /user/contact/requests/:id/files/:fileId': { id: request.id, fileId },
    'GET /console/support/:id/files/:fileId': { id: request.id, fileId },
    'GET /console/suppliers/:id': { id: owner.id },
    'GET /console/suppliers/:id/reminder': { id: owner.id, query: { country: 'nl' } },
    'POST /console/suppliers/:id/reminder': { id: owner.id, body: { country: 'nl', message: 'Hello.' } },
    'POST /user/notices/:id/acknowledge': { id: notice.id },
    'GET /console/service-notices/:id': { id: notice.id },
    'GET /console/service-notices/:id/suppliers': { id: notice.id },
    'POST /console/service-notices/:id/withdraw': { id: notice.id },
    'GET /console/articles/:id': { id: article.id },
    'PUT /console/articles/:id': { id: article.id, body: news },
    'GET /console/articles/:id/newsletter': { id: article.id },
    'POST /console/articles/:id/newsletter': { id: article.id },
    'DELETE /console/articles/:id': { id: article.id },
    'GET /console/documents/:id/file': { id: document.id },
    'PUT /console/documents/:id': { id: document.id, body: formOf(details) },
    'PUT /console/documents/:id/retired': { id: document.id, body: { retired: true } },
    'DELETE /console/documents/:id': { id: document.id },
    'POST /user/team/invitations/:id/resend': { id: invitation.id },
    'DELETE /user/team/invitations/:id': { id: invitation.id },
    'PUT /user/team/members/:id': { id: colleague.personId, body: { role: 'VIEWER' } },
    'POST /user/team/members/:id/reset-second-factor': { id: colleague.personId, body: { currentPassword: PASSWORD } },
    'DELETE /user/team/members/:id': { id: colleague.personId },
    'GET /std-test-package/download/:id': { id: set.id },
    'GET /std-test-package/packs': { q: { packageId: set.id } },
    'GET /std-test-package/summary': { q: { packageId: set.id } },
    'POST /std-test-package/reset/:id': { id: set.id },
    'GET /std-test-package/result': { q: { packageId: set.id } },
    'GET /sandbox/transactions/:id': { id: trxId },
    'GET /sandbox/transactions/:id/items': { id: trxId },
    'GET /console/registrations/:id': { id: registration.id },
    'POST /console/registrations/:id/decision': { id: registration.id, body: { status: 'ACCEPTED' } },
    'DELETE /std-test-package/:id': { id: set.id },
    'DELETE /user/api-tokens/:id': await owner
      .post('/user/api-tokens', { name: 'To be deleted' })
      .then(({ id }) => ({ id })),
    'GET /baseline/status/one': { q: { id: open.statusId } },
    'GET /baseline/package/download/:id': { id: open.id },
    'GET /baseline/package/result': { q: { packageId: open.id } },
    'GET /baseline/package/grading': { q: { packageId: open.id } },
    'GET /baseline/protocol/draft': { q: { id: open.statusId } },
    'GET /baseline/status/:id/reuse': { id: open.statusId, query: { country: 'fr' } },
    'POST /baseline/status/reuse': { body: { statusId: open.statusId, country: 'fr' } },
    'POST /baseline/package/renew-case': { body: { packageId: open.id, testCase: 'LABELS' } },
    'POST /baseline/package/report': { body: { packageId: open.id, reports: await verifyAnswers(owner, open.id) } },
    'POST /baseline/package/start-credentials': { body: { packageId: open.id, userId: owner.soap.settings.userId } },
    'POST /baseline/protocol/create': { body: await open.protocol() },
    'POST /baseline/status/upload': { body: upload },
    'DELETE /baseline/status/:id': { id: (await startBaseline(owner)).statusId },
    'GET /baseline/submissions/:id/protocol': { id: submission.id },
    'GET /baseline/submissions/:id/evidence': { id: submission.id },
    'GET /baseline/package/:id/screenshots': { id: open.id },
    'POST /baseline/package/:id/screenshots': { id: open.id, body: screenshotForm('G110', 'T1') },
    'GET /baseline/screenshots/:id': { id: screenshot.id },
    'DELETE /baseline/screenshots/:id': { id: screenshot.id },
    'GET /baseline/submissions/:id/screenshots': { id: submission.id },
    'GET /console/submissions/:id/screenshots': { id: submission.id },
    'GET /baseline/status/:id/warnings': { id: open.statusId },
    'GET /baseline/submissions/:id/warnings': { id: submission.id },
    'GET /console/screenshots/:id': { id: screenshot.id },
    'PUT /certificates/:id/listed': { id: (await certified.status()).certificateId, body: { listed: true } },
    'GET /baseline/practice-runs/:id': { id: practice.id },
    'POST /baseline/practice-runs/:id/promote': { id: practice.id },
    'GET /baseline/submissions/:id/archive': { id: submission.id },
    'GET /console/submissions/:id/archive': { id: submission.id },
    'GET /console/baselines/:id/product': { id: open.statusId },
    'GET /console/support/:id': { id: request.id },
    'POST /console/support/:id/answer': { id: request.id, body: { close: true } },
    'GET /console/baselines/:id': { id: open.statusId },
    'GET /console/submissions/:id': { id: submission.id },
    'GET /console/submissions/:id/protocol': { id: submission.id },
    'GET /console/submissions/:id/evidence': { id: submission.id },
    'POST /console/baselines/:id/decision': {
      id: open.statusId,
      body: { status: 'CERTIFICATION_DENIED', message: 'No.' },
    },
    'POST /console/baselines/:id/revoke': { id: certified.statusId, body: { message: 'No.' } },
  };
});

test('objects of another supplier or another country are answered with 404', async () => {
  const namesObject = ({ path, q, body }) =>
    path.includes(':id') ||
    Object.keys({ ...q?.shape, ...body?.shape }).some((key) => /^(id|packageId|statusId)$/.test(key));
  const routes = ALL_ROUTES.filter(
    (route) => !['public', 'link', 'admin'].includes(route.access) && namesObject(route),
  );
  expect(Object.keys(owned).sort()).toEqual(routes.map(nameOf).sort());
  const pairs = {
    supplier: [await portal.supplier(), owner],
    staff: [await portal.staff('reviewer'), await portal.staff()],
  };
  for (const [name, { id, fileId, ...request }] of Object.entries(owned)) {
    const [method, path] = name.split(' ');
    const [outsider, entitled] = pairs[path.startsWith('/console') ? 'staff' : 'supplier'];
    expect(
      (await outsider.call(method, path.replace(':id', id).replace(':fileId', fileId), request)).status,
      name,
    ).toBe(404);
    expect(
      (await entitled.call(method, path.replace(':id', id).replace(':fileId', fileId), request)).status,
      name,
    ).toBeLessThan(300);
  }
});

test('lists hold nothing of another supplier or another country', async () => {
  const [pack] = (await owner.createSet()).active;
  await owner.soap.send('G120', pack);
  const outsider = await portal.connectedSupplier();
  const reviewer = await portal.staff(await seedStaff(portal.platform, { countries: ['hu'] }));
  const serial = pack.serialNumber;
  for (const path of ['/std-test-package/4user', '/baseline/status/4user'])
    expect(await outsider.get(path)).toEqual([]);
  for (const path of ['/console/baselines', '/console/support', '/console/service-notices'])
    expect((await reviewer.get(path)).docs).toEqual([]);
  for (const path of ['/baseline/products', '/baseline/practice-runs'])
    expect((await outsider.get(path)).docs).toEqual([]);
  expect(await outsider.log({ search: serial })).toEqual([]);
  expect((await outsider.get('/sandbox/pack-history', { serial })).docs).toEqual([]);
  expect(await outsider.get('/sandbox/pack', { serial })).toEqual({ pack: null });
  expect((await reviewer.get('/console/registrations', { country: 'nl' })).docs).toEqual([]);
  const query = { country: 'nl' };
  expect((await reviewer.get('/console/suppliers', undefined, query)).totalDocs).toBe(0);
  expect((await reviewer.get('/console/overview/funnel', undefined, query))[0].count).toBe(0);
  for (const path of ['/console/colleagues', '/console/service-notices/audience'])
    expect((await reviewer.call('GET', path, { query })).status).toBe(404);
});

test('q takes either base64 alphabet, and an invalid q is answered with 400', async () => {
  const supplier = await portal.signIn(portal.demo.supplier);
  const status = async (q) => (await supplier.call('GET', `/sandbox/transactions?q=${q}`)).status;
  const json = Buffer.from(JSON.stringify({ search: 'ü>>>???~~~' }));
  expect(json.toString('base64')).toMatch(/\+.*\/|\/.*\+/);
  expect([await status(json.toString('base64')), await status(json.toString('base64url')), await status('')]).toEqual([
    200, 200, 200,
  ]);
  for (const broken of ['!!!', btoa('{'), btoa('[]'), btoa('{"limit":101}'), 'A'.repeat(5000)])
    expect(await status(broken), broken.slice(0, 20)).toBe(400);
  expect((await supplier.call('GET', '/std-test-package/download/not-an-id')).status).toBe(404);
});
