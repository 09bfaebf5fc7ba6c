import { sql } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { PDF, startBaseline } from '../support/baseline.ts';
import { seedStaff } from '../support/factories.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, eventually, linkIn, product } from '../support/portal-client.ts';
import { pdfText } from '../support/read-pdf.ts';
import { HOUR, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal();

async function reviewerOf(country, name = 'Rita Reviewer') {
  const account = await seedStaff(portal.platform, { name, countries: [country] });
  return { ...account, ...(await portal.staff(account)) };
}

async function expectMineAfterTaking(member, queue, id) {
  const mine = async () => (await member.get(queue, { mine: true })).docs.map((entry) => entry.id);
  expect(await mine()).toEqual([]);
  await member.put(`${queue}/${id}/assignee`, { staffId: (await member.get('/console/me')).id });
  expect(await mine()).toEqual([id]);
}

const unzipped = (bytes) =>
  Object.values(unzipSync(bytes))
    .map((file) => Buffer.from(file).toString())
    .join('\n');

test('a question takes a baseline out of the queue until its answer, and an internal note stays with the staff', async () => {
  const [rita, carl] = [await reviewerOf('lu'), await reviewerOf('lu', 'Carl Colleague')];
  const supplier = await portal.connectedSupplier({ companyName: 'Fragwürdig Ltd', software: [product('lu')] });
  const run = await startBaseline(supplier);
  const [ofStaff, ofSupplier] = [`/console/baselines/${run.statusId}`, `/baseline/status/${run.statusId}`];
  const question = { text: 'Why <b>twice</b>?', testCase: 'g120', step: 't1', question: true };
  expect((await rita.call('POST', `${ofStaff}/comments`, { body: question })).status).toBe(409);
  const [submission] = (await run.upload()).body.submissions;
  const queue = async (q, by = rita) => (await by.get('/console/baselines', { search: 'fragwurdig till', ...q })).docs;

  await rita.put(`${ofStaff}/assignee`, { staffId: carl.id });
  await portal.mail(carl.email, /Assigned to you/);
  expect([await queue({ mine: true }), await queue({ mine: true }, carl)]).toMatchObject([
    [],
    [{ assignee: { name: 'Carl Colleague' } }],
  ]);
  const outsider = await seedStaff(portal.platform, { countries: ['fr'] });
  expect((await rita.call('PUT', `${ofStaff}/assignee`, { body: { staffId: outsider.id } })).status).toBe(400);

  await rita.post(`${ofStaff}/comments`, { text: 'Looks fishy.', internal: true });
  portal.advance(HOUR);
  for (const _attempt of [1, 2]) await rita.post(`${ofStaff}/comments`, question);
  expect((await portal.mail(supplier.email, /A question about/)).text).toMatch(
    /about G120 T1[\s\S]*Why <b>twice<\/b>\?/,
  );
  expect(await queue({ waitingFor: 'REVIEWER' })).toEqual([]);
  expect(await queue({ waitingFor: 'SUPPLIER' })).toMatchObject([
    { status: 'CERTIFICATION_REQUESTED', askedAt: expect.any(String) },
  ]);
  expect(await supplier.get('/user/open-questions')).toMatchObject([{ kind: 'BASELINE', id: run.statusId }]);

  portal.advance(6 * HOUR);
  await supplier.post(`${ofSupplier}/comments`, { text: 'A retry.', internal: true, question: true });
  await portal.mail(carl.email, /An answer about/);
  expect(await queue({ waitingFor: 'REVIEWER' })).toMatchObject([{ askedAt: null }]);
  expect(await supplier.get(`${ofSupplier}/comments`)).toMatchObject([
    { testCase: 'G120', step: 'T1', by: 'Rita Reviewer', question: true, awaitsAnswer: false },
    { text: 'A retry.', side: 'SUPPLIER', question: false },
  ]);
  expect((await carl.get(`${ofStaff}/comments`)).map(({ internal }) => internal)).toEqual([true, false, false]);

  portal.advance(HOUR);
  await carl.post(`${ofStaff}/decision`, { status: 'CERTIFIED', message: 'By exception.' });
  const waits = (await rita.get('/console/overview')).flatMap(({ baselineWait }) => baselineWait ?? []);
  expect(waits).toEqual([2]);

  await portal.mail(supplier.email, /is certified/);
  const seen = [
    unzipped(await supplier.get('/user/export')),
    unzipped(await supplier.get('/user/me/export')),
    unzipped(await supplier.get(`/baseline/submissions/${submission.id}/archive`)),
    JSON.stringify([await run.status(), await supplier.get('/user/activity'), await portal.mails(supplier.email, /./)]),
  ].join();
  expect(seen).toContain('A retry.');
  expect(seen).not.toMatch(/fishy|review\.noted|review\.assigned/);

  await (await portal.staff()).post(`/console/staff/${carl.id}/disable`);
  expect(await queue({})).toMatchObject([{ assignee: null }]);
});

test('a bad comment is refused with its cause, and a decision ends an open question', async () => {
  const admin = await portal.staff();
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  await run.upload();
  const path = `/console/baselines/${run.statusId}/comments`;
  for (const [body, field] of [
    [{ text: ' \u200b\n' }, 'text'],
    [{ text: 'x'.repeat(4001) }, 'text'],
    [{ text: 'x', step: 'T1' }, 'testCase'],
    [{ text: 'x', testCase: 'G110', step: 'T99' }, 'step'],
    [{ text: 'x', internal: true, question: true }, 'question'],
  ])
    expect(Object.keys((await admin.call('POST', path, { body })).body.fields)).toEqual([field]);

  await admin.post(path, { text: 'Line\r\none\0', question: true, testCase: null });
  await portal.rows(sql`insert into comments (item_id, side, author_id, author_name, text, internal, at)
    select item_id, side, author_id, author_name, 'More', false, at from comments, generate_series(1, 499) where item_id = ${run.statusId}`);
  expect((await admin.call('POST', path, { body: { text: 'One more' } })).body.message).toContain('500 comments');
  expect((await admin.get(path))[0]).toMatchObject({ text: 'Line\none', awaitsAnswer: true });
  await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFICATION_DENIED', message: 'No.' });
  expect(await supplier.get('/user/open-questions')).toEqual([]);
});

test('an applicant answers through a mailed link, which ends when it can sign in', async () => {
  const admin = await portal.staff();
  const form = await portal.applicant();
  const { id } = await portal.waiting(form.email);
  await expectMineAfterTaking(admin, '/console/registrations', id);
  await admin.post(`/console/registrations/${id}/comments`, { text: 'Looks fishy.', internal: true });
  await admin.post(`/console/registrations/${id}/comments`, { text: 'Which clients?', question: true });
  const query = { t: linkIn(await portal.mail(form.email, /A question about/)).searchParams.get('t') };
  const byLink = (method, body, given = query) =>
    portal.call(method, '/user/registration-comments', { query: given, body });
  const waitingFor = async (side) =>
    (await admin.get('/console/registrations', { search: form.email, waitingFor: side })).totalDocs;
  expect([await waitingFor('SUPPLIER'), await waitingFor('REVIEWER')]).toEqual([1, 0]);
  expect((await byLink('GET')).body).toMatchObject({ countryName: 'Belgium', comments: [{ text: 'Which clients?' }] });
  expect((await byLink('GET', undefined, { t: query.t.slice(1) })).body.reason).toBe('token_invalid');
  expect((await byLink('POST', { text: 'Two chains.' })).status).toBe(201);
  expect([await waitingFor('SUPPLIER'), await waitingFor('REVIEWER')]).toEqual([0, 1]);

  const access = `/console/suppliers/${(await admin.get(`/console/registrations/${id}`)).supplierId}/active`;
  await admin.put(access, { active: false });
  const body = { text: 'Anyone there?', question: true };
  const refused = await admin.call('POST', `/console/registrations/${id}/comments`, { body });
  expect(refused.body.message).toContain('deactivated');
  await admin.put(access, { active: true });

  await admin.post(`/console/registrations/${id}/decision`, { status: 'ACCEPTED' });
  expect((await byLink('GET')).status).toBe(409);
  expect(await (await portal.signIn(form)).get('/user/registrations/be/comments')).toHaveLength(2);
});

test('waivers replace the reason for certifying, and the certificate names them', async () => {
  const admin = await portal.staff();
  const supplier = await portal.connectedSupplier();
  const run = await startBaseline(supplier);
  const skipped = run.step('G110', 'T2');
  await run.play(run.steps.filter((step) => step !== skipped));
  const [{ id }] = (await run.upload()).body.submissions;
  const path = `/console/submissions/${id}/waivers`;
  const waive = async (testCase, step) =>
    (await admin.call('POST', path, { body: { testCase, step, reason: 'Not sold here.' } })).status;
  const certify = () =>
    admin.call('POST', `/console/baselines/${run.statusId}/decision`, { body: { status: 'CERTIFIED' } });
  expect([
    await waive('G110', 'T1'),
    await waive('G110'),
    await waive('G110', 'T2'),
    await waive('G110', 'T2'),
  ]).toEqual([409, 400, 201, 409]);
  expect((await certify()).body.fields.message).toBe(
    'The required check ANSWERS has not passed. To certify it, you must give a reason.',
  );
  expect([await waive('ANSWERS'), await waive('LABELS')]).toEqual([201, 201]);
  await admin.delete(`${path}?testCase=LABELS`);
  const unseen = { status: 'CERTIFIED', waivers: ['Not sold here.'] };
  expect((await admin.call('POST', `/console/baselines/${run.statusId}/decision`, { body: unseen })).status).toBe(409);
  expect((await certify()).status).toBe(200);
  expect(await waive('RECOVERY')).toBe(409);

  const { certificateId } = await run.status();
  const claims = decodeJwt((await portal.guest.get(`/certificates/${certificateId}`)).jws);
  expect(claims.verdict).toBe('INCOMPLETE');
  expect(claims.waivers).toEqual([
    { testCase: 'G110', step: 'T2', reason: 'Not sold here.' },
    { testCase: 'ANSWERS', reason: 'Not sold here.' },
  ]);
  const printed = (await pdfText(await portal.guest.get(`/certificates/${certificateId}/pdf`))).replace(/\s+/g, ' ');
  expect(printed).toMatch(/NOT PASSED, WAIVED.*waived step G110 T2: “Not sold here.”.*waived the check ANSWERS/);
  expect(printed).toContain('does not show that the software warns its user');
});

test('a request is a thread for the whole company, and a repeated form or reply is stored once', async () => {
  const admin = await portal.staff();
  const owner = await portal.supplier();
  const viewer = await portal.colleague(owner, 'VIEWER');
  const form = contactForm({ email: owner.email });
  const [first, again] = await Promise.all([1, 2].map(() => owner.post('/user/contact/auth', form)));
  expect(again).toEqual(first);
  const [own, ofStaff] = [`/user/contact/requests/${first.id}`, `/console/support/${first.id}`];
  await expectMineAfterTaking(admin, '/console/support', first.id);
  await admin.post(`${ofStaff}/answer`, { message: 'Send a picture.', close: true });
  expect(linkIn(await portal.mail(owner.email, /An answer to/)).pathname).toBe(`/portal/requests/${first.id}`);

  const reply = (content) =>
    viewer.call('POST', `${own}/replies`, { body: formOf({ message: 'Zebra attached.' }, content, 'log.exe') });
  expect((await reply(Buffer.from('<script>'))).body.fields.file).toContain('Allowed: PDF, DOCX, ODT, PNG or JPEG');
  expect([(await reply(PDF)).status, (await reply(PDF)).status]).toEqual([201, 201]);
  const [request] = await owner.get('/user/contact/requests');
  expect(request).toMatchObject({
    status: 'OPEN',
    replies: [
      { message: 'Send a picture.' },
      { by: 'Bo Colleague', fromSender: true, file: { name: 'log.exe.pdf', flagged: false } },
    ],
  });
  expect(request.replies[0]).not.toHaveProperty('mail');
  expect(await admin.get(`${ofStaff}/files/${request.replies[1].file.id}`)).toEqual(PDF);
  expect((await admin.get('/console/support', { search: 'zebra', status: 'OPEN' })).docs).toMatchObject([
    { id: first.id },
  ]);

  await admin.post(`${ofStaff}/answer`, { message: 'Thank you.' });
  await portal.mail(viewer.email, /An answer to/);
  await owner.delete(`/user/team/members/${viewer.personId}`);
  expect((await admin.get(ofStaff)).answerGoesTo).toBe(owner.email);
  expect((await owner.post('/user/contact/auth', form)).reference).not.toBe(first.reference);
});

test('a guest gets its link only by mail, and the link opens only that request', async () => {
  const links = [];
  for (const email of ['first@thread.example', 'second@thread.example']) {
    expect(Object.keys(await portal.guest.post('/user/contact/no_auth', contactForm({ email })))).toEqual([
      'reference',
    ]);
    links.push({ t: linkIn(await portal.mail(email, /We have received/)).searchParams.get('t') });
  }
  const [query, other] = links;
  await portal.call('POST', '/user/contact/linked/replies', { query, body: formOf({}, PDF) });
  const { id, replies } = await portal.guest.get('/user/contact/linked', undefined, query);
  const download = async (given) =>
    (await portal.call('GET', `/user/contact/linked/files/${replies[0].file.id}`, { query: given })).status;
  expect([await download(query), await download(other), await download({ t: 'x' })]).toEqual([200, 404, 400]);
  await (await portal.staff()).post(`/console/support/${id}/answer`, { message: 'Received.' });
  await eventually(
    async () => (await portal.guest.get('/user/contact/linked', undefined, query)).status === 'ANSWERED',
    'the answer',
  );
  expect(portal.logged.join()).not.toContain(query.t);
});
