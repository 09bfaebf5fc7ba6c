import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test, vi } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { doMainJob } from '../support/main-job.ts';
import { contactForm, linkIn, product } from '../support/portal-client.ts';
import { soapClient } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

/** The calls that the portal's specification lists, on which outside programs rely. */
const SPECIFIED = `
  POST /user/auth/login, POST /user/password/forgot, GET /user/password/verify-token, POST /user/password/reset,
  GET /user/confirm, POST /user/register, POST /user/contact/auth, POST /user/contact/no_auth,
  POST /user/sandbox/request-username, PUT /user/newsletter/subscribe, GET /user/profile, GET /user/auth/token,
  POST /user/country/register, POST /faq/search, GET /faq/categories, GET /news, GET /sws-news, GET /countries,
  GET /sws-docs, GET /sws-docs/releases, GET /sws-docs/baseline, POST /sws-docs/register-telemetry,
  GET /std-test-package/4user, GET /std-test-package/result, POST /std-test-package/create,
  GET /std-test-package/download/{id}, GET /baseline/status/one, GET /baseline/status/4user,
  POST /baseline/package/create, GET /baseline/package/download/{id}, GET /baseline/package/result,
  POST /baseline/status/upload, POST /baseline/protocol/create, GET /portal-setting/maintenance,
  GET /portal-setting/maintenance/due, GET /portal-setting/contact-form-announcement, GET /health/readiness, GET /health`
  .split(',')
  .map((call) => call.trim().replace(' ', ' /api'));

async function useEveryCall(paths) {
  const { guest } = portal;
  const { signIn, soap } = await doMainJob(portal.overHttp);
  const supplier = await portal.signIn(signIn);
  const [set] = await supplier.get('/std-test-package/4user');
  await supplier.get('/std-test-package/result', { packageId: set.id, sandbox: '1' });
  const run = await startBaseline({ ...supplier, soap: soapClient({ ...soap, url: portal.demo.sandbox.url }) });
  await run.play();
  await supplier.get('/baseline/package/result', { packageId: run.id });
  await supplier.call('POST', '/baseline/protocol/create', { body: {} });
  await supplier.post('/baseline/protocol/create', await run.protocol());
  await supplier.put('/user/newsletter/subscribe', { optIn: true });
  await supplier.post('/user/country/register', { software: [product('pt')] });
  await supplier.post('/faq/search', { text: 'certificate' });
  await supplier.post('/sws-docs/register-telemetry', { docTitle: 'Getting started' });
  await guest.post('/user/contact/no_auth', contactForm());
  // Reads everything that needs no object id, including the console's lists.
  const admin = await portal.staff();
  for (const [path, { get }] of Object.entries(paths))
    if (get && /^\/api\/[^{]+$/.test(path))
      await (path.includes('/console/') ? admin : supplier).call('GET', path.slice(4));
  await supplier.get('/user/auth/token', { selectedCountry: 'be' });
  await guest.post('/user/password/forgot', { email: supplier.email });
  const token = linkIn(await portal.mail(supplier.email, /Reset/)).searchParams.get('t');
  await guest.get('/user/password/verify-token', undefined, { t: token });
  await guest.post('/user/password/reset', { token, password: 'Another-Harbour-72' });
}

test('every specified call is in the OpenAPI file, and real answers fit their schemas', async ({ onTestFinished }) => {
  const { paths } = await portal.guest.get('/openapi.json');
  const answers = [];
  const realFetch = fetch;
  const recorder = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, options) => {
    const response = await realFetch(url, options);
    const { status, headers } = response;
    const bytes = await response.arrayBuffer();
    answers.push({ method: options?.method ?? 'GET', path: new URL(url).pathname, status, bytes });
    return new Response(bytes, { status, headers });
  });
  onTestFinished(() => recorder.mockRestore());
  await useEveryCall(paths);

  const ajv = addFormats(new Ajv2020({ strict: false }));
  const succeeded = new Set();
  const validated = new Set();
  for (const { method, path, status, bytes } of answers) {
    const fits = (name) => new RegExp(`^${name.replace(/\{\w+\}/g, '[^/]+')}$`).test(path);
    const name = paths[path] ? path : Object.keys(paths).find(fits);
    const { responses } = paths[name][method.toLowerCase()];
    const { content } = status < 300 ? responses[status] : responses.default;
    if (status < 300) succeeded.add(`${method} ${name}`);
    if (content['*/*']) continue;
    ajv.validate(content['application/json'].schema, JSON.parse(Buffer.from(bytes)));
    expect(ajv.errors, `${method} ${name}`).toBeNull();
    if (status < 300) validated.add(`${method} ${name}`);
  }
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(documented.filter((call) => SPECIFIED.includes(call)).sort()).toEqual(SPECIFIED.toSorted());
  expect(SPECIFIED.filter((call) => !succeeded.has(call))).toEqual([]);
  // Only the two downloads have no JSON schema.
  expect(SPECIFIED.filter((call) => !validated.has(call))).toEqual([
    'GET /api/std-test-package/download/{id}',
    'GET /api/baseline/package/download/{id}',
  ]);
});
