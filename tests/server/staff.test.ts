import { readFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { ALL_ROUTES } from '../../src/contract/all-routes.ts';
import { PDF, startBaseline } from '../support/baseline.ts';
import { useCheapCrypto } from '../support/cheap-crypto.ts';
import { runCommand } from '../support/command-in-process.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, eventually, linkIn, PASSWORD } from '../support/portal-client.ts';
import { freePort, freePorts } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { enrolPerson, enrolStaff, signInInvitedStaff, totp } from '../support/staff-sign-in.ts';
import { freshStorage, ON_POSTGRES } from '../support/storage.ts';
import { MINUTE, startTestPortal } from '../support/test-portal.ts';

const STEP = MINUTE / 2;
const NEW_PASSWORD = 'Maple-Lantern-48';

let portal;
let smtp;
let admin;
/** The data that a demo created before `serve` took over its database. */
let trial;
let addresses = 0;

useCheapCrypto();
beforeAll(async () => {
  const storage = await freshStorage();
  const demo = await startTestPortal(storage);
  const supplier = await demo.overHttp.connectedSupplier({ companyName: 'Żubr 100% Software' });
  const baseline = await startBaseline(supplier);
  const screenshot = (await baseline.addScreenshot('G110', 'T1')).body;
  const [submission] = (await baseline.upload()).body.submissions;
  const request = await supplier.post('/user/contact/auth', contactForm());
  await supplier.post(`/user/contact/requests/${request.id}/replies`, formOf({}, PDF));
  const registration = await demo.waiting((await demo.applicant()).email);
  const own = { ...detailsOf('own'), role: 'ADMIN', password: PASSWORD };
  await (await demo.staff()).post('/console/staff', own);
  const token = linkIn(await demo.mail(own.email, /console/)).searchParams.get('t');
  await demo.guest.post('/console/auth/password', { token, password: PASSWORD });
  trial = {
    admin: own,
    supplier,
    baseline,
    submission,
    screenshot,
    registration,
    staffToken: (await demo.staff(own)).token,
  };
  const leaver = await demo.connectedSupplier();
  await enrolPerson(demo, await demo.colleague(leaver, 'VIEWER')).then(({ personId }) =>
    Object.assign(trial, { personId }),
  );
  const leaving = await startBaseline(leaver);
  await leaving.upload();
  const exception = { status: 'CERTIFIED', message: 'By exception.' };
  const staff = await demo.staff();
  await staff.post(`/console/baselines/${leaving.statusId}/decision`, exception);
  const [application] = (await staff.get('/console/registrations', { search: leaver.email, status: 'ACCEPTED' })).docs;
  const { supplierId } = await staff.get(`/console/registrations/${application.id}`);
  trial.leaver = { id: supplierId, certificateId: (await leaving.status()).certificateId };
  await demo.stop();
  trial.reviewer = detailsOf('trial');
  trial.link = (await runCommand(['staff', 'add', trial.reviewer.email, '--countries', 'be'], storage)).output;

  smtp = await startSmtpServer(await freePort());
  portal = await startTestPortal({ ...storage, SMTP_URL: smtp.url, RATE_LIMITS: 'on' }, 'serve');
  admin = await enrolStaff(portal, trial.admin);
});
afterEach(() => expect(portal.takeErrors()).toEqual([]));
afterAll(async () => {
  await portal?.stop();
  await smtp?.close();
});

const now = () => portal.platform.clock().getTime();
const trail = async (q) => (await admin.get('/console/audit', { limit: 100, ...q })).docs;
const mailsTo = (email, subject) =>
  smtp.received.filter((mail) => mail.recipients[0] === email && subject.test(mail.subject));
const mailTo = (email, subject, count = 1) => eventually(() => mailsTo(email, subject)[count - 1], `mail ${subject}`);
const isSignedIn = async ({ call }) => (await call('GET', '/console/me')).status === 200;

/** Each sign-in comes from another IP address, so that only the limits on an account apply. */
function signIn({ email, password }, code) {
  const headers = { 'x-forwarded-for': `192.0.2.${++addresses % 250}` };
  return portal.call('POST', '/console/auth/login', { body: { email, password, code }, headers });
}

/** The clock only moves forward here, as it does for an authenticator. */
function nextCode({ secret }) {
  portal.advance(STEP);
  return totp(secret, now());
}

function wrongCode({ secret }) {
  const near = [-2, -1, 0, 1, 2, 3].map((steps) => totp(secret, now() + steps * STEP));
  return [...'0123456'].map((digit) => digit.repeat(6)).find((code) => !near.includes(code));
}

const detailsOf = (name) => ({ email: `${name}@staff.example`, name, role: 'REVIEWER', countries: ['be'] });

async function newMember(name) {
  const details = detailsOf(name);
  const { id } = await admin.post('/console/staff', details);
  return { id, ...(await signInInvitedStaff(portal, (await mailTo(details.email, /console/)).text)) };
}

describe('the second factor', () => {
  test('is computed by these tests as RFC 6238 says', () => {
    expect(totp('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', 1_111_111_109_000)).toBe('081804');
  });

  test('is needed: neither a password nor a demo’s token opens the console', async () => {
    expect(await isSignedIn(portal.as(trial.staffToken))).toBe(false);
    expect((await signIn(admin)).body).toMatchObject({ statusCode: 401, reason: 'code_required' });
    expect((await signIn({ ...admin, password: 'wrong' }, nextCode(admin))).body.reason).toBe('login_failure');
    const { email, password } = admin;
    const takeOver = await portal.call('POST', '/console/auth/authenticator', { body: { email, password } });
    expect(takeOver.body).toMatchObject({ statusCode: 401, reason: 'code_required' });
  });

  test('is set up at the first sign-in, by a ticket that works once and expires', async () => {
    const token = trial.link.match(/t=(\S+)/)[1];
    const member = {
      ...(await portal.guest.post('/console/auth/password', { token, password: PASSWORD })),
      password: PASSWORD,
    };
    expect((await signIn(member, '123456')).body).toMatchObject({ statusCode: 403, reason: 'enrolment_required' });
    const begin = () => portal.guest.post('/console/auth/authenticator', member);
    const confirm = async ({ ticket, secret }, code = totp(secret, now())) =>
      (await portal.call('POST', '/console/auth/authenticator/confirm', { body: { ticket, code } })).body;
    const stale = await begin();
    portal.advance(31 * MINUTE);
    expect((await confirm(stale)).message).toContain('expired');
    const [first, rival] = [await begin(), await begin()];
    expect(new URL(first.uri).searchParams.get('secret')).toBe(first.secret);
    expect((await confirm({ ...first, ticket: 'made-up' })).reason).toBe('token_invalid');
    expect((await confirm(first, wrongCode(first))).fields.code).toContain('not the code');
    const code = totp(first.secret, now());
    const session = await confirm(first, code);
    expect(await portal.as(session.token).get('/console/me')).toMatchObject({
      hasAuthenticator: true,
      recoveryCodesLeft: 10,
    });
    expect([(await confirm(first)).statusCode, (await confirm(rival)).statusCode]).toEqual([409, 409]);
    expect((await signIn(member, code)).body.message).toContain('already been used');

    const { rows } = await portal.platform.db.execute(
      sql`select s::text || encode(sealed_authenticator, 'escape') as text from staff s where email = ${member.email}
          union all select a::text from audit_trail a`,
    );
    const kept = JSON.stringify([rows, portal.logged]).replaceAll('-', '');
    for (const secret of [first.secret, ...session.recoveryCodes])
      expect(kept).not.toContain(secret.replaceAll('-', ''));
  });

  test('takes a code as people type it, once, and only near its time', async () => {
    const member = await newMember('typist');
    for (const typed of [' $1 $2\n', '$1-$2', '$1\u00a0$2\u200b'])
      expect((await signIn(member, nextCode(member).replace(/(...)(...)/, typed))).status, typed).toBe(200);
    expect((await signIn(member, '12345')).body.fields.code).toContain('has 6 digits');
    const late = nextCode(member);
    portal.advance(2 * STEP);
    expect((await signIn(member, late)).status).toBe(401);
    expect((await signIn(member, totp(member.secret, now() + 10 * STEP))).status).toBe(401);
    const [one, other] = member.recoveryCodes;
    const typed = one.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o').replaceAll('1', 'l');
    expect([(await signIn(member, typed)).status, (await signIn(member, one)).status]).toEqual([200, 401]);
    await mailTo(member.email, /recovery code/);
    for (const code of [other, nextCode(member)]) {
      const answers = await Promise.all([1, 2, 3].map(() => signIn(member, code)));
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
    }
  });

  test.runIf(ON_POSTGRES)('counts a code once across two instances', async ({ onTestFinished }) => {
    const { email, password, ...member } = await newMember('doubled');
    const other = await startTestPortal({ ...portal.env, ...(await freePorts()) }, 'serve');
    onTestFinished(other.stop);
    other.advance(now() - Date.now());
    for (const code of [nextCode(member), member.recoveryCodes[0]]) {
      const answers = await Promise.all(
        [portal, other].map(({ call }) => call('POST', '/console/auth/login', { body: { email, password, code } })),
      );
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 401]);
    }
  });

  test('takes 5 wrong codes in 15 minutes and 20 a day, from anywhere; a recovery code and a reset still work', async () => {
    const member = await newMember('guessed');
    for (let round = 0; round < 4; round += 1) {
      const burst = await Promise.all(Array.from({ length: 7 }, () => signIn(member, wrongCode(member))));
      expect(burst.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);
      portal.advance(16 * MINUTE);
    }
    expect((await signIn(member, nextCode(member))).body).toMatchObject({
      statusCode: 429,
      message: expect.stringContaining('23 hours'),
    });
    expect(await trail({ action: 'staff.sign-in-failed', search: `${member.email} wrong code` })).toHaveLength(20);
    expect(await isSignedIn(await member.signInAgain())).toBe(true);

    await admin.post(`/console/staff/${member.id}/reset`);
    const afterReset = await signInInvitedStaff(portal, (await mailTo(member.email, /console/, 2)).text);
    expect((await signIn(afterReset, member.recoveryCodes[0])).status).toBe(401);
    expect((await signIn(afterReset, nextCode(afterReset))).status).toBe(200);
  });

  test('has recovery codes that do not run out, and that let it move to a new app', async () => {
    const member = await newMember('phoneless');
    const last = member.recoveryCodes.at(-1);
    for (let count = 0; count < 9; count += 1) await member.signInAgain();
    expect(member.recoveryCodes).toHaveLength(10);
    expect((await signIn(member, last)).status).toBe(401);
    const { email, password } = member;
    const app = await portal.guest.post('/console/auth/authenticator', {
      email,
      password,
      code: member.recoveryCodes[0],
    });
    expect((await signIn(member, nextCode(member))).status).toBe(200);
    await portal.guest.post('/console/auth/authenticator/confirm', { ticket: app.ticket, code: nextCode(app) });
    expect(await isSignedIn(member)).toBe(false);
    const statuses = [];
    for (const code of [nextCode(member), member.recoveryCodes[1], nextCode(app)])
      statuses.push((await signIn(member, code)).status);
    expect(statuses).toEqual([401, 401, 200]);
    await mailTo(email, /app was replaced/);
  });

  test('is asked for again before a new password or new recovery codes, and stays after a reset of the password', async () => {
    const member = await newMember('careful');
    const elsewhere = await member.signInAgain();
    for (const path of ['/console/me/password', '/console/me/recovery-codes']) {
      const refusal = async (body) => {
        const answer = await member.call('POST', path, { body: { password: NEW_PASSWORD, ...body } });
        return [answer.status, ...Object.keys(answer.body.fields)];
      };
      expect(await refusal({ currentPassword: PASSWORD })).toEqual([400, 'code']);
      expect(await refusal({ currentPassword: 'wrong', code: nextCode(member) })).toEqual([400, 'currentPassword']);
    }
    await member.post('/console/me/password', {
      currentPassword: PASSWORD,
      password: NEW_PASSWORD,
      code: nextCode(member),
    });
    expect([await isSignedIn(member), await isSignedIn(elsewhere)]).toEqual([true, false]);
    expect((await signIn(member, nextCode(member))).status).toBe(401);
    const { recoveryCodes } = await member.post('/console/me/recovery-codes', {
      currentPassword: NEW_PASSWORD,
      code: nextCode(member),
    });

    await admin.post(`/console/staff/${member.id}/reset-password`);
    const { text } = await mailTo(member.email, /console/, 2);
    await expect(signInInvitedStaff(portal, text)).rejects.toThrow('code_required');
    expect((await signIn(member, member.recoveryCodes[0])).status).toBe(401);
    expect((await signIn(member, recoveryCodes[0])).status).toBe(200);
  });
});

test('behind a proxy on this machine, wrong passwords lock out only their own IP address, and a reset ends a lock-out', async () => {
  const member = await newMember('locked');
  const status = async (password, address) => {
    const request = { body: { email: member.email, password }, headers: { 'x-forwarded-for': address } };
    return (await portal.call('POST', '/console/auth/login', request)).body.reason ?? 'throttled';
  };
  for (let guess = 0; guess < 10; guess += 1) await status('wrong', '203.0.113.1');
  expect([await status(PASSWORD, '203.0.113.1'), await status(PASSWORD, '203.0.113.2')]).toEqual([
    'throttled',
    'code_required',
  ]);
  await admin.post(`/console/staff/${member.id}/reset-password`);
  const token = linkIn(await mailTo(member.email, /console/, 2)).searchParams.get('t');
  await portal.guest.post('/console/auth/password', { token, password: NEW_PASSWORD });
  expect(await status(NEW_PASSWORD, '203.0.113.1')).toBe('code_required');
});

test('staff and suppliers see their open sign-ins, and end the others with their password', async () => {
  const member = await newMember('roaming');
  const supplier = await portal.signIn(trial.supplier);
  await supplier.get('/user/auth/token', { selectedCountry: 'be' });
  for (const [path, here, elsewhere] of [
    ['/console/me/sign-ins', await member.signInAgain(), member],
    ['/user/sign-ins', supplier, portal.as(trial.supplier.token)],
  ]) {
    expect(await here.get(path)).toMatchObject([{ current: true }, { current: false }]);
    const end = async (currentPassword) =>
      (await here.call('POST', `${path}/end-others`, { body: { currentPassword } })).status;
    expect([await end('wrong'), (await elsewhere.call('GET', path)).status]).toEqual([400, 200]);
    expect([await end(PASSWORD), (await elsewhere.call('GET', path)).status]).toEqual([200, 401]);
    expect(await here.get(path)).toEqual([
      { current: true, signedInAt: expect.any(String), lastUsedAt: expect.any(String) },
    ]);
  }
});

const failedJobs = async (q) => (await admin.get('/console/jobs', q)).docs;

/** The tests' mail server has no mailbox with this name. */
async function undeliverableMail(domain) {
  await admin.post('/console/staff', { ...detailsOf('nobody'), email: `nobody@${domain}` });
  return eventually(async () => (await failedJobs({ status: 'FAILED' }))[0], 'a failed job');
}

test('failed jobs are listed without their payloads, retried, and discarded', async () => {
  const job = await undeliverableMail('one.example');
  expect(job).toEqual({
    id: expect.any(String),
    name: 'send-mail',
    mail: { to: 'nobody@one.example', subject: 'Your account for the reviewers’ console' },
    attempts: 1,
    lastError: expect.stringContaining('No such mailbox'),
    createdAt: expect.any(String),
    failedAt: expect.any(String),
    runAt: expect.any(String),
    due: false,
  });
  await admin.post(`/console/jobs/${job.id}/retry`);
  await expect.poll(() => failedJobs({ status: 'FAILED' })).toMatchObject([{ id: job.id, attempts: 2 }]);

  await smtp.close();
  await admin.post('/console/staff', detailsOf('waiting'));
  const waiting = await eventually(async () => (await failedJobs({ status: 'RETRYING' }))[0], 'a job that waits');
  expect(waiting).toMatchObject({ failedAt: null, lastError: expect.stringContaining('ECONNREFUSED') });
  expect((await admin.call('DELETE', `/console/jobs/${waiting.id}`)).status).toBe(404);
  await admin.delete(`/console/jobs/${job.id}`);
  expect((await admin.call('POST', `/console/jobs/${job.id}/retry`)).status).toBe(404);

  // Simulates a day of failed attempts, so that the job runs again only if staff retry it.
  const giveUp = sql`update jobs set failed_at = now(), attempts = 300 where id = ${waiting.id} and leased_until is null returning id`;
  await eventually(async () => (await portal.platform.db.execute(giveUp)).rows[0], 'the job’s lease to end');
  smtp = await startSmtpServer(Number(new URL(smtp.url).port));
  await admin.post('/console/jobs/retry');
  await mailTo('waiting@staff.example', /console/);
  await expect.poll(failedJobs).toEqual([]);
});

describe('the audit trail', () => {
  test('gets a row from every console route that changes something or returns a file', async () => {
    const checked = new Set();
    async function expectAudited(name, action, { id, fileId, body, query, by = admin } = {}) {
      const [method, path] = name.split(' ');
      const [newest] = await trail({ limit: 1 });
      const answer = await by.call(method, path.replace(/:\w+/, id).replace(':fileId', fileId), { body, query });
      expect(answer.status, `${name}: ${answer.bytes}`).toBeLessThan(300);
      const added = (await trail()).filter((entry) => Number(entry.id) > Number(newest.id));
      expect(added, name).toContainEqual(expect.objectContaining({ actor: by.email, action }));
      checked.add(name);
      return answer.body;
    }

    const { registration, baseline, submission } = trial;
    await expectAudited('POST /console/registrations/:id/decision', 'registration.decided', {
      id: registration.id,
      body: { status: 'ACCEPTED' },
    });
    const { supplierId } = await admin.get(`/console/registrations/${registration.id}`);
    await expectAudited('PUT /console/suppliers/:id/active', 'supplier.deactivated', {
      id: supplierId,
      body: { active: false },
    });
    await expectAudited('GET /console/submissions/:id/protocol', 'baseline.protocol-downloaded', submission);
    await expectAudited('GET /console/submissions/:id/evidence', 'baseline.evidence-downloaded', submission);
    await expectAudited('GET /console/submissions/:id/archive', 'baseline.archive-downloaded', submission);
    await expectAudited('GET /console/screenshots/:id', 'screenshot.downloaded', trial.screenshot);
    const [comment, nobody] = [{ text: 'A note.', internal: true }, { staffId: null }];
    for (const [queue, id] of Object.entries({ registrations: registration.id, baselines: baseline.statusId })) {
      await expectAudited(`POST /console/${queue}/:id/comments`, 'review.noted', { id, body: comment });
      await expectAudited(`PUT /console/${queue}/:id/assignee`, 'review.assigned', { id, body: nobody });
    }
    const waiver = {
      id: submission.id,
      body: { testCase: 'LABELS', reason: 'A reason.' },
      query: { testCase: 'LABELS' },
    };
    await expectAudited('POST /console/submissions/:id/waivers', 'baseline.waived', waiver);
    await expectAudited('DELETE /console/submissions/:id/waivers', 'baseline.waiver-withdrawn', {
      ...waiver,
      body: undefined,
    });
    const reminder = { id: trial.leaver.id, body: { country: 'be', message: 'Hello.' } };
    await expectAudited('POST /console/suppliers/:id/reminder', 'supplier.reminded', reminder);
    const notice = await expectAudited('POST /console/service-notices', 'notice.sent', {
      body: { country: 'be', title: 'A notice', content: 'Text.' },
    });
    await expectAudited('POST /console/service-notices/:id/withdraw', 'notice.withdrawn', notice);
    const verdict = { id: baseline.statusId, body: { status: 'CERTIFIED', message: 'By exception.' } };
    await expectAudited('POST /console/baselines/:id/decision', 'baseline.certified', verdict);
    await expectAudited('POST /console/baselines/:id/revoke', 'baseline.revoked', verdict);
    await expectAudited('POST /console/supplier-people/:id/reset-second-factor', 'team.second-factor-reset', {
      id: trial.personId,
    });
    await expectAudited('POST /console/suppliers/:id/owners', 'team.owner-named', {
      id: trial.leaver.id,
      body: { email: 'heir@team.example' },
    });
    await expectAudited('GET /console/suppliers/:id/export', 'supplier.exported', trial.leaver);
    await expectAudited('DELETE /console/suppliers/:id', 'supplier.deleted', trial.leaver);
    await expectAudited('POST /console/certificates/:id/revoke', 'certificate.revoked', {
      id: trial.leaver.certificateId,
      body: { message: 'Withdrawn.' },
    });
    const [request] = (await admin.get('/console/support')).docs;
    await expectAudited('PUT /console/support/:id/assignee', 'review.assigned', { id: request.id, body: nobody });
    await expectAudited('GET /console/support/:id/files/:fileId', 'support.file-downloaded', {
      id: request.id,
      fileId: request.replies[0].file.id,
    });
    await expectAudited('POST /console/support/:id/answer', 'support.closed', {
      id: request.id,
      body: { close: true },
    });

    const news = { kind: 'NEWS', title: 'News', content: 'Text.', isPublished: true };
    const { id } = await expectAudited('POST /console/articles', 'article.saved', { body: news });
    await expectAudited('PUT /console/articles/:id', 'article.saved', { id, body: news });
    await portal.supplier({ activateNewsletter: true });
    await expectAudited('POST /console/articles/:id/newsletter', 'newsletter.sent', { id });
    await expectAudited('DELETE /console/articles/:id', 'article.deleted', { id });
    const [{ docTitle, docType, docCategory, relatedRelease }] = await admin.get('/console/documents');
    const upload = formOf({ docTitle, docType, docCategory, relatedRelease }, PDF);
    const document = await expectAudited('POST /console/documents', 'document.saved', { body: upload });
    await expectAudited('PUT /console/documents/:id', 'document.saved', { id: document.id, body: upload });
    await expectAudited('PUT /console/documents/:id/retired', 'document.retired', {
      id: document.id,
      body: { retired: true },
    });
    await expectAudited('GET /console/documents/:id/file', 'document.downloaded', document);
    await expectAudited('DELETE /console/documents/:id', 'document.deleted', document);
    const video = readFileSync(new URL('../../content/tour/tour.webm', import.meta.url));
    await expectAudited('POST /console/tour', 'setting.changed', {
      body: formOf({ captions: 'WEBVTT\n\n00:00.000 --> 00:01.000\nHello' }, video),
    });

    await expectAudited('PUT /console/notices/maintenance', 'setting.changed', { body: { enabled: false } });
    await expectAudited('PUT /console/notices/announcement', 'setting.changed', {
      body: { enabled: false, intent: 'info', authenticated: false },
    });
    const [country] = await admin.get('/console/countries');
    await expectAudited('PUT /console/countries/:code', 'country.saved', { id: country.code, body: country });
    await expectAudited('PUT /console/countries/:code/requirements', 'country.requirements-saved', {
      id: country.code,
      body: (await admin.get('/console/requirements'))[0].requirements,
    });
    await expectAudited('PUT /console/legal/:kind', 'legal-text.published', {
      id: 'imprint',
      body: { markdown: 'Run by us.' },
    });
    await expectAudited('PUT /console/settings/support-email', 'setting.changed', {
      body: { email: 'help@operator.example' },
    });
    await expectAudited('POST /console/settings/test-mail', 'mail.tested', { body: { to: admin.email } });

    const job = await undeliverableMail('two.example');
    for (const name of ['POST /console/jobs/:id/retry', 'POST /console/jobs/retry']) {
      await expectAudited(name, 'job.retried', job);
      await expect.poll(() => failedJobs({ status: 'FAILED' })).toHaveLength(1);
    }
    await expectAudited('DELETE /console/jobs/:id', 'job.discarded', job);

    const details = detailsOf('walker');
    const member = await expectAudited('POST /console/staff', 'staff.added', { body: details });
    await expectAudited('PUT /console/staff/:id', 'staff.changed', { ...member, body: details });
    await mailTo(details.email, /console/);
    await expectAudited('POST /console/staff/:id/invitation', 'staff.invitation-resent', member);
    const credentials = { email: details.email, password: PASSWORD };
    let by = { ...portal.guest, ...credentials };
    const token = (await mailTo(details.email, /console/, 2)).text.match(/\?t=(\S+)/)[1];
    await expectAudited('POST /console/auth/password', 'staff.password-set', { by, body: { token, ...credentials } });
    const app = await expectAudited('POST /console/auth/authenticator', 'staff.authenticator-requested', {
      by,
      body: credentials,
    });
    await expectAudited('POST /console/auth/authenticator/confirm', 'staff.authenticator-set', {
      by,
      body: { ...app, code: nextCode(app) },
    });
    const proof = () => ({ ...credentials, currentPassword: PASSWORD, code: nextCode(app) });
    const session = await expectAudited('POST /console/auth/login', 'staff.signed-in', { by, body: proof() });
    by = { ...portal.as(session.token), ...credentials };
    await expectAudited('POST /console/me/sign-ins/end-others', 'staff.sign-ins-ended', { by, body: proof() });
    await expectAudited('POST /console/me/recovery-codes', 'staff.recovery-codes-renewed', { by, body: proof() });
    await expectAudited('POST /console/me/password', 'staff.password-changed', { by, body: proof() });
    await expectAudited('POST /console/auth/logout', 'staff.signed-out', { by });
    await expectAudited('POST /console/staff/:id/disable', 'staff.disabled', member);
    await expectAudited('POST /console/staff/:id/reset-password', 'staff.password-reset', member);
    await expectAudited('POST /console/staff/:id/reset', 'staff.reset', member);

    const auditedRoutes = ALL_ROUTES.filter(
      ({ path, access }) => path.startsWith('/console') || ['reviewer', 'admin'].includes(access),
    )
      .filter(({ method, response }) => method !== 'GET' || response === 'file')
      .map(({ method, path }) => `${method} ${path}`);
    expect([...checked].sort()).toEqual(auditedRoutes.sort());
  });

  test('holds the command line’s actions and failed sign-ins, but not an unknown address that someone typed', async () => {
    expect(await trail({ actor: 'command line' })).toMatchObject([
      { action: 'staff.added', subject: trial.reviewer.email },
    ]);
    await signIn({ email: admin.email, password: 'wrong' });
    await signIn({ email: 'my.secret@typed.example', password: 'wrong' });
    const details = { cause: 'wrong password', ip: expect.stringMatching(/^192\.0\.2\./) };
    expect(await trail({ action: 'staff.sign-in-failed', limit: 2 })).toMatchObject([
      { subject: 'no such account', details },
      { subject: admin.email, details },
    ]);
    expect(await trail({ search: 'typed.example' })).toEqual([]);
  });

  test('is searched by text, actor, action and time, and pages', async () => {
    const start = new Date(now() + MINUTE).toISOString();
    for (const name of ['first', 'second', 'third']) {
      portal.advance(MINUTE);
      await admin.put('/console/settings/support-email', { email: `${name}@searched.example` });
    }
    const found = async (q) =>
      (await trail({ search: 'SEARCHED.example', ...q })).map(({ details }) => details.value.email.split('@')[0]);
    expect(await found()).toEqual(['third', 'second', 'first']);
    expect(await found({ search: ' second  setting searched ' })).toEqual(['second']);
    expect(
      await found({ actor: ` ${admin.email.toUpperCase()}`, action: 'setting.changed', page: 2, limit: 2 }),
    ).toEqual(['first']);
    for (const q of [
      { actor: 'someone else' },
      { action: 'staff.added' },
      { search: 'searched_example' },
      { search: "'\\\u0000" },
    ])
      expect(await found(q)).toEqual([]);
    const [, { at }] = await trail({ from: start });
    expect([await found({ from: at }), await found({ to: at })]).toEqual([
      ['third', 'second'],
      ['second', 'first'],
    ]);
    expect((await admin.get('/console/audit', { search: 'searched.example', limit: 1 })).totalDocs).toBe(3);
    expect((await trail({ search: 'Żubr 100%' })).map(({ action }) => action)).toEqual(
      expect.arrayContaining(['baseline.submitted', 'sandbox-user.created', 'registration.decided']),
    );
    expect(await admin.get('/console/audit/actions')).toContain('setting.changed');
    for (const from of ['yesterday', '0000-01-01T00:00:00Z', '9999-12-31T23:59:59-12:00'])
      expect((await admin.call('GET', '/console/audit', { q: { from } })).body.fields, from).toHaveProperty(['q.from']);
  });

  test('is closed to reviewers, because it covers all countries', async () => {
    const reviewer = await newMember('curious');
    for (const path of ['/console/audit', '/console/audit/actions', '/console/jobs'])
      expect((await reviewer.call('GET', path)).status).toBe(403);
  });
});
