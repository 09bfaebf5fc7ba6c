import { startBaseline } from '../support/baseline.ts';
import { contactForm, linkIn, product, registrationForm } from '../support/portal-client.ts';
import { pathOf } from '../support/soap-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { openAs, press, visit } from './steps.ts';

const LONG_NAME =
  'Przedsiębiorstwo Zaopatrzenia Farmaceutycznego Donaudampfschifffahrtsgesellschaftsapothekensoftware Sp. z o.o.';
const LONG_PRODUCT = { productName: LONG_NAME.slice(17, 99), productVersion: '2027.10.1-rc.12+build.20270314' };
const LONG_APPLICANT = {
  companyName: LONG_NAME,
  firstName: 'Maria-Magdalena Przemysława',
  lastName: 'van der Berg-Müller Wolfeschlegelsteinhausenbergerdorff',
};

/** Lists the router's pages for one kind of visitor. Pages outside the supplier and staff shells count as guest pages. */
function routesFor(page, visitor) {
  return page.evaluate(
    (visitor) =>
      Object.values(window.__TSR_ROUTER__.routesByPath)
        .filter(({ options }) => options.component)
        .filter(({ parentRoute }) => (/^\/(supplier|staff)$/.exec(parentRoute.id)?.[1] ?? 'guest') === visitor)
        .map(({ fullPath }) => fullPath),
    visitor,
  );
}

/** A new page is found and inspected automatically. If its path has a parameter, it needs an entry in `addresses`. */
async function inspectEveryRoute(page, visitor, addresses) {
  const routes = await routesFor(page, visitor);
  expect(routes).toEqual(expect.arrayContaining(Object.keys(addresses)));
  const refused = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(`${response.status()} ${response.url()}`));
  for (const route of routes) {
    const address = addresses[route] ?? route;
    expect(address, 'a route with a parameter needs an address').not.toContain('$');
    await visit(page, address);
    await inspect(page, route);
    const shown = await page.evaluate(() => window.__TSR_ROUTER__.state.matches.at(-1).fullPath);
    expect(shown, 'the route that was inspected').toBe(route);
    await expect(page.getByText(/^(Error 500|An error occurred while loading data)$/)).toHaveCount(0);
  }
  expect(refused, 'failed requests, which the browser’s console shows as errors').toEqual([]);
}

async function inspectEach(page, addresses) {
  for (const [name, address] of Object.entries(addresses)) {
    await visit(page, address);
    await inspect(page, name);
  }
}

async function submittedBaseline(portal) {
  const supplier = await portal.connectedSupplier(LONG_APPLICANT);
  const run = await startBaseline(supplier, LONG_PRODUCT);
  await run.play(run.steps.slice(0, 3));
  await run.upload(undefined, `${LONG_PRODUCT.productName}.pdf`);
  return { supplier, run };
}

test('every route for guests', FULL_RUN_ONLY, async ({ page, portal }) => {
  const { supplier, run } = await submittedBaseline(portal);
  const decision = { status: 'CERTIFIED', message: 'By exception.' };
  await (await portal.staff()).post(`/console/baselines/${run.statusId}/decision`, decision);
  const { certificateId } = await run.status();
  await supplier.put(`/certificates/${certificateId}/listed`, { listed: true });
  await page.goto('/nowhere');
  await inspect(page, 'not found');
  const form = registrationForm();
  await portal.guest.post('/user/register', form);
  const asking = contactForm({ email: 'screens@guest.example' });
  await portal.guest.post('/user/contact/no_auth', asking);
  const applicant = await portal.applicant();
  const question = { text: LONG_NAME, question: true };
  await (await portal.staff()).post(
    `/console/registrations/${(await portal.waiting(applicant.email)).id}/comments`,
    question,
  );
  await inspectEveryRoute(page, 'guest', {
    '/request': `/request${linkIn(await portal.mail(asking.email, /We have received/)).search}`,
    '/registration-comments': `/registration-comments${linkIn(await portal.mail(applicant.email, /A question/)).search}`,
    '/certificates/$id': `/certificates/${certificateId}`,
    '/accept-invitation': `/accept-invitation?t=${(await portal.invitation(supplier)).token}`,
    '/confirm-registration': `/confirm-registration${linkIn(await portal.mail(form.email, /Confirm your e-mail/)).search}`,
  });
});

test('every route for suppliers', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier({ ...LONG_APPLICANT, software: [product('be'), product('pt')] });
  const { statusId } = await startBaseline(supplier, LONG_PRODUCT);
  const practice = await startBaseline(supplier, { ...LONG_PRODUCT, practice: true, checks: ['ANSWERS', 'LABELS'] });
  await portal.colleague(supplier, 'DEVELOPER');
  await portal.invitation(supplier);
  const request = await supplier.post('/user/contact/auth', contactForm(LONG_APPLICANT));
  await openAs(page, supplier, '/portal');
  await inspectEveryRoute(page, 'supplier', {
    '/portal/requests/$id': `/portal/requests/${request.id}`,
    '/portal/product': `/portal/product?name=${encodeURIComponent(LONG_PRODUCT.productName)}`,
    '/portal/practice-runs/$id': `/portal/practice-runs/${practice.id}`,
    '/portal/baseline-protocol': `/portal/baseline-protocol?id=${statusId}&chapter=9`,
    '/portal/tutorials': '/portal/tutorials?chapter=6',
  });
  await visit(page, '/portal/baseline-testing');
  await press(page, 'Discard');
  await inspect(page, 'discard baseline');
});

test('the pages of a supplier who has done nothing yet', FULL_RUN_ONLY, async ({ page, portal }) => {
  await openAs(page, await portal.supplier(), '/portal');
  await inspectEach(page, {
    'new testing': '/portal/testing',
    'new baseline': '/portal/baseline-testing',
    'new profile': '/portal/profile',
  });
});

test('every route of the console', FULL_RUN_ONLY, async ({ page, portal }) => {
  const { supplier, run } = await submittedBaseline(portal);
  const applicant = await portal.applicant({ ...LONG_APPLICANT, website: 'sample.example', keyClients: 'Two chains' });
  const { reference } = await supplier.post('/user/contact/auth', contactForm(LONG_APPLICANT));
  const [request] = (await (await portal.staff()).get('/console/support', { search: reference })).docs;
  const admin = await portal.staff();
  await portal.supplier({ ...LONG_APPLICANT, software: [product('mt')] });
  const notice = await admin.post('/console/service-notices', { country: 'mt', title: LONG_NAME, content: 'Text.' });
  await openAs(page, portal.demo.admin, '/console');
  await inspectEveryRoute(page, 'staff', {
    '/console/notices/$id': `/console/notices/${notice.id}`,
    '/console/suppliers/$id': `/console/suppliers/${(await admin.get(`/console/baselines/${run.statusId}`)).supplierId}`,
    '/console/registrations/$id': `/console/registrations/${(await portal.waiting(applicant.email)).id}`,
    '/console/baselines/$id': `/console/baselines/${run.statusId}`,
    '/console/baselines/$id/product': `/console/baselines/${run.statusId}/product`,
    '/console/support/$id': `/console/support/${request.id}`,
  });
  await inspectEach(page, { 'empty queue': '/console/registrations?search=nobody' });
});

test('the views of Test & Fix', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  await supplier.createSet({ testCaseName: LONG_NAME });
  const set = await supplier.createSet({ testCaseName: 'Release 4.2 regression' });
  await soap.ping();
  for (const code of ['G110', 'G120', 'G120']) await soap.send(code, set.active[0]);
  const single = await soap.send('G110', set.of('WRONG_BATCH')[0]);
  await soap.post(pathOf('SinglePack'), soap.xml('G110', { ...set.active[1], expiryDate: '202911' }));
  const mistyped = { ...set.active[12], serialNumber: set.active[12].serialNumber.toUpperCase() };
  const bulk = await soap.send('G125', [mistyped, ...set.active.slice(0, 11)]);
  await openAs(page, supplier, '/portal/testing');
  await inspectEach(page, {
    log: '/portal/testing',
    packs: '/portal/testing?tab=packs&page=2',
    connect: '/portal/testing?view=connect',
    pack: `/portal/testing?view=calls&pack=${set.active[0].serialNumber}`,
  });

  await visit(page, `/portal/testing?view=calls&trx=${bulk.trxId}`);
  const items = page.getByRole('table', { name: 'Packs of this call' });
  await items.getByText('The letter case was changed').first().click();
  await expect(items.getByRole('note', { name: 'Diagnosis' })).toContainText(set.active[12].serialNumber);
  await inspect(page, 'bulk');

  // This test cannot move the server's clock, so it removes the bodies from the response to simulate their expiry.
  await page.route(`**/api/**/${single.trxId}`, async (route) => {
    const { inputData, outputData, ...call } = await (await route.fetch()).json();
    await route.fulfill({ json: call });
  });
  await visit(page, `/portal/testing?view=calls&trx=${single.trxId}`);
  await expect(page.getByText('The request and response are no longer kept.')).toBeVisible();
  await inspect(page, 'expired call');
});
