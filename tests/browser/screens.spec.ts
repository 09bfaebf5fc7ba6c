import { product } from '../support/portal-client.ts';
import { pathOf } from '../support/soap-client.ts';
import { inspect, openAs, test } from './fixtures.ts';

const LONG_NAME =
  'Przedsiębiorstwo Zaopatrzenia Farmaceutycznego Donaudampfschifffahrtsgesellschaftsapothekensoftware Sp. z o.o.';

async function inspectAll(page, screens) {
  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await inspect(page, name);
  }
}

test('the guests’ screens', async ({ page }) => {
  const paths = [
    '/login',
    '/register',
    '/confirm-registration',
    '/confirm-email',
    '/password-reset',
    '/pki',
    '/unsubscribe',
    '/toc',
    '/imprint',
    '/gdpr',
    '/demo',
    '/nowhere',
    '/console/login',
    '/console/set-password',
    '/console/authenticator',
  ];
  await inspectAll(page, Object.fromEntries(paths.map((path) => [path, path])));
});

test('the suppliers’ screens', async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier({ companyName: LONG_NAME, software: [product('be'), product('pt')] });
  const { soap } = supplier;
  await openAs(page, supplier, '/portal/testing');
  await inspect(page, 'testing empty');
  await supplier.createSet({ testCaseName: LONG_NAME });
  const set = await supplier.createSet({ testCaseName: 'Release 4.2 regression' });
  await soap.ping();
  for (const code of ['G110', 'G120', 'G120']) await soap.send(code, set.active[0]);
  await soap.send('G110', set.of('WRONG_BATCH')[0]);
  await soap.post(pathOf('SinglePack'), soap.xml('G110', { ...set.active[1], expiryDate: '202911' }));
  const { trxId } = await soap.send('G125', set.active.slice(0, 12));
  await inspectAll(page, {
    home: '/portal',
    documentation: '/portal/documentation',
    nams: '/portal/nams-documentation',
    faq: '/portal/faq',
    tutorial: '/portal/tutorials?chapter=6',
    contact: '/portal/contact',
    profile: '/portal/profile',
    log: '/portal/testing',
    packs: '/portal/testing?tab=packs&page=2',
    connect: '/portal/testing?view=connect',
    call: `/portal/testing?view=calls&trx=${trxId}`,
    pack: `/portal/testing?view=calls&pack=${set.active[0].serialNumber}`,
  });
});

test('the console’s screens', async ({ page, portal }) => {
  await portal.applicant();
  const { id } = await portal.waiting(
    (await portal.applicant({ companyName: LONG_NAME, website: 'sample.example', keyClients: 'Two chains' })).email,
  );
  await openAs(page, portal.demo.admin, '/console/registrations');
  await inspectAll(page, {
    overview: '/console',
    news: '/console/news',
    'faq editor': '/console/faq',
    documents: '/console/documents',
    queue: '/console/registrations',
    application: `/console/registrations/${id}`,
    staff: '/console/staff',
    countries: '/console/countries',
    settings: '/console/settings',
  });
});
