import { beforeAll, expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { product } from '../support/portal-client.ts';
import { pdfText } from '../support/read-pdf.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let inFrance;
let reviewer;

beforeAll(async () => {
  supplier = await portal.connectedSupplier({ software: ['be', 'fr'].map(product) });
  const { token } = await supplier.get('/user/auth/token', { selectedCountry: 'fr' });
  inFrance = { ...portal.as(token), soap: supplier.soap };
  reviewer = await portal.staff();
});

const post = (who, path, body) => who.call('POST', path, { body });
const decide = (run, status) =>
  post(reviewer, `/console/baselines/${run.statusId}/decision`, { status, message: 'A reason.' });
const draftOf = (run) => supplier.get('/baseline/protocol/draft', { id: run.statusId });

test('the online protocol is refused if the log has changed since its draft was read, and offers a draft without earlier text', async () => {
  const run = await startBaseline(supplier);
  await run.play(run.steps.slice(1));
  const stale = { ...(await run.protocol()), revision: (await draftOf(run)).revision };
  await run.send(run.steps[0]);
  expect((await post(supplier, '/baseline/protocol/create', stale)).status).toBe(409);
  const current = { ...(await run.protocol()), revision: (await draftOf(run)).revision };
  expect((await post(supplier, '/baseline/protocol/create', current)).status).toBe(201);
  await decide(run, 'CERTIFICATION_DENIED');
  const { protocol, untouched } = await draftOf(run);
  expect([protocol.contact.role, untouched.contact.role]).toEqual(['Test lead', undefined]);
  const colleague = await portal.colleague(supplier, 'DEVELOPER');
  const { contact, testInfo } = (await colleague.get('/baseline/protocol/draft', { id: run.statusId })).protocol;
  expect([contact.firstName, contact.role, testInfo.plannedMarketIntroduction]).toEqual([
    'Bo',
    undefined,
    'March 2027',
  ]);
});

test('a run replaces another country’s run only when this is confirmed', async () => {
  const run = await startBaseline(supplier);
  const reuse = (changes) =>
    post(supplier, '/baseline/status/reuse', { statusId: run.statusId, country: 'fr', ...changes });
  await run.play();
  const french = await startBaseline(inFrance, { ...run.form, testCaseName: 'Paris' });
  await french.play(french.steps.slice(0, 2));
  expect((await reuse()).body).toMatchObject({
    statusCode: 409,
    message: expect.stringMatching(/^France has its own run .*“Paris”, with 2 of 22 steps passed.*"replace": true/),
  });
  expect((await french.status()).baselineTestPackage.id).toBe(french.id);
  // This set is replaced before it is downloaded, and must not block the next one.
  await inFrance.post('/baseline/package/create', run.form);
  expect((await reuse({ replace: true })).body).toMatchObject({
    id: french.statusId,
    baselineTestPackage: { id: run.id },
  });
  await french.upload();
  await decide(french, 'CERTIFICATION_DENIED');
  expect((await reuse()).body.certificationStatus).toBe('CERTIFICATION_DENIED');
  await startBaseline(inFrance);
});

test('a version in review is refused new packs for that reason, also while a download is missing', async () => {
  const own = await portal.connectedSupplier();
  const run = await startBaseline(own);
  await run.upload();
  const create = async (changes) => (await post(own, '/baseline/package/create', { ...run.form, ...changes })).body;
  await create({ productVersion: 'next' });
  expect((await create()).message).toContain('is in review');
  expect((await create({ productVersion: 'last' })).message).toMatch(/^Download the current pack first.*Till next/);
});

test('a revoked certificate is called revoked everywhere, and a revocation names its certificate', async () => {
  const [run, denied] = [await startBaseline(supplier), await startBaseline(supplier)];
  await run.play();
  await supplier.post('/baseline/protocol/create', await run.protocol());
  await decide(run, 'CERTIFIED');
  await denied.upload();
  await decide(denied, 'CERTIFICATION_DENIED');
  const { certificateId, submissions } = await run.status();
  await supplier.put(`/certificates/${certificateId}/listed`, { listed: true });
  const revoke = () =>
    post(reviewer, `/console/baselines/${run.statusId}/revoke`, { message: 'Sold changed.', certificateId });
  await revoke();

  expect(await run.status()).toMatchObject({
    certificationStatus: 'CERTIFICATION_DENIED',
    revoked: true,
    revokedCertificates: [{ id: certificateId, listed: true, evidenceSha256: submissions[0].evidenceSha256 }],
  });
  expect(await denied.status()).toMatchObject({ revoked: false, revokedCertificates: [] });
  expect((await revoke()).body.message).toContain('current status: Revoked');
  const queue = async (filter) =>
    (await reviewer.get('/console/baselines', { status: 'CERTIFICATION_DENIED', limit: 100, ...filter })).docs
      .map(({ id }) => id)
      .filter((id) => id === run.statusId || id === denied.statusId);
  expect([await queue({ revoked: true }), await queue({ revoked: false }), (await queue()).length]).toEqual([
    [run.statusId],
    [denied.statusId],
    2,
  ]);
  expect((await portal.guest.get('/certificates', { includeRevoked: true })).docs).toContainEqual(
    expect.objectContaining({ id: certificateId, status: 'REVOKED' }),
  );
  const text = await pdfText(await supplier.get(`/baseline/submissions/${submissions[0].id}/protocol`));
  expect(text).toMatch(/7\. Approval Revoked on .* by Sample/);
  expect(text).not.toContain('Signature');

  expect((await run.upload()).body.revoked).toBe(false);
  await decide(run, 'CERTIFIED');
  expect((await revoke()).status).toBe(409);
  expect((await run.status()).certificationStatus).toBe('CERTIFIED');
});
