import { createHash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { unzipSync } from 'fflate';
import { compactVerify, createLocalJWKSet } from 'jose';
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { seal, unseal } from '../../src/server/platform/crypto/secrets.ts';
import { sendMailJob } from '../../src/server/platform/mail/mail.ts';
import { jobs } from '../../src/server/platform/tables.ts';
import { readBodies } from '../../src/server/sandbox/log/stored-bodies.ts';
import { PDF, startBaseline } from '../support/baseline.ts';
import { answersPacks } from '../support/checks.ts';
import { formOf } from '../support/forms.ts';
import { contactForm, eventually, linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { pngWith } from '../support/screenshots.ts';
import { DAY, HOUR, MINUTE, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal();
const MEBIBYTE = 2 ** 20;

const rows = (query) => portal.rows(query);
const count = async (from) => (await rows(sql`select count(*)::int from ${from}`))[0].count;
const idOf = async ({ email }) =>
  (await rows(sql`select supplier_id from users where email = ${email}`))[0].supplier_id;
const idle = () =>
  eventually(async () => (await count(sql`jobs where recurring_key is null and failed_at is null`)) === 0, 'the jobs');
/** A jump of the clock ends every sign-in. */
const signInAgain = async (supplier) => ({ ...supplier, ...(await portal.signIn(supplier)) });

/** Runs a recurring job once. Its row is then deleted, because the clock will move back. */
async function sweep(name) {
  await idle();
  const { db, jobKey } = portal.platform;
  const [runAt, sealedPayload] = [new Date(0), seal(jobKey, Buffer.from('null'))];
  const [{ id }] = await db
    .insert(jobs)
    .values({ name, recurringKey: `${name}, once`, sealedPayload, runAt, createdAt: runAt })
    .returning();
  portal.platform.events.emit('jobsWait');
  const ran = async () =>
    (await rows(sql`delete from jobs where id = ${id} and run_at > created_at returning last_error`))[0];
  expect(await eventually(ran, name)).toEqual({ last_error: null });
}

/** Every row of every table as text, with bodies decompressed, bytes decoded and jobs' payloads decrypted. */
async function wholeDatabase() {
  const tables = {};
  for (const { name } of await rows(sql`select tablename as name from pg_tables where schemaname = 'public'`)) {
    const readable = (column, value) => {
      if (column === 'sealed_payload') return unseal(portal.platform.jobKey, Buffer.from(value)).toString();
      if (column === 'compressed' && value) return Object.values(readBodies({ compressed: value })).join(' ');
      return value instanceof Uint8Array ? Buffer.from(value).toString('latin1') : JSON.stringify(value);
    };
    tables[name] = (await rows(sql`select * from ${sql.identifier(name)}`)).map((row) =>
      Object.entries(row)
        .map(([column, value]) => readable(column, value))
        .join(' '),
    );
  }
  return tables;
}

function rowsWith(database, traces) {
  const matching = Object.entries(database).map(([table, texts]) => [
    table,
    texts.filter((text) => traces.some((trace) => text.includes(trace))).sort(),
  ]);
  return Object.fromEntries(matching.filter(([, texts]) => texts.length > 0));
}

async function exportOf(caller, path = '/user/export', query = {}) {
  const archive = unzipSync(await caller.get(path, undefined, query));
  const text = (name) => Buffer.from(archive[name]).toString();
  return {
    archive,
    names: Object.keys(archive),
    everything: Object.keys(archive).map(text).join('\n'),
    json: (name) => JSON.parse(text(`${name}.json`)),
    lines: (name) => text(`${name}.jsonl`).split('\n').slice(0, -1).map(JSON.parse),
  };
}

/** A supplier with a row in every table that can hold one. */
async function busySupplier(firstName, lastName, phone, packCount) {
  const companyName = `${lastName} Tills`;
  const first = await portal.overHttp.connectedSupplier({
    firstName,
    lastName,
    companyName,
    phone,
    software: [product('be')],
  });
  const set = await first.createSet({ packCount });
  const [certified, open] = [await startBaseline(first), await startBaseline(first)];
  await first.soap.send('G110', { ...set.active[0], batchId: set.active[0].batchId.toLowerCase() });
  await first.soap.send('G110', set.active[0], { clientLoginId: 'WRONG' });
  await first.soap.bulk('G125', set.active);
  const { trxId } = await first.soap.send('G120', set.active[0]);
  await certified.play(certified.steps.slice(0, 2));
  await certified.addScreenshot('G110', 'T1', pngWith(lastName));
  await certified.upload(Buffer.concat([PDF, Buffer.from(`% Signed by ${lastName}`)]), '../Prüfung 1.pdf');
  await open.play();
  await first.soap.send('G110', (await answersPacks(first, open.id))[0]);
  const admin = await portal.staff();
  // This fills the cache of the passed steps.
  await admin.get(`/console/suppliers/${await idOf(first)}`);
  await first.post('/baseline/protocol/create', await open.protocol());
  const discarded = await startBaseline(first);
  await first.post(`/baseline/status/${discarded.statusId}/comments`, { text: `A question of ${lastName}` });
  await first.delete(`/baseline/status/${discarded.statusId}`);
  const reviewed = `/console/baselines/${open.statusId}`;
  await admin.post(`${reviewed}/comments`, { text: `A note on ${lastName}`, internal: true });
  await admin.post(`${reviewed}/comments`, { text: 'Which till?', question: true });
  await first.post(`/baseline/status/${open.statusId}/comments`, { text: 'The new one.' });
  await admin.put(`${reviewed}/assignee`, { staffId: (await admin.get('/console/me')).id });
  const reminder = { country: 'be', message: 'Please go on.' };
  await admin.post(`/console/suppliers/${await idOf(first)}/reminder`, reminder);
  const notice = await admin.post('/console/service-notices', {
    country: 'be',
    title: `Notice ${packCount}`,
    content: 'Text.',
  });
  await first.post(`/user/notices/${notice.id}/acknowledge`);
  await admin.post(`/console/baselines/${certified.statusId}/decision`, { status: 'CERTIFIED', message: 'Agreed.' });
  const { certificateId } = await certified.status();
  await first.put(`/certificates/${certificateId}/listed`, { listed: true });
  const { token: apiToken } = await first.post('/user/api-tokens', { name: 'Nightly' });
  const { userId: deletedUserId } = await first.post('/sandbox/users', { name: 'Laptop' });
  await first.delete(`/sandbox/users/${deletedUserId}`);
  await first.post('/sws-docs/register-telemetry', { docTitle: 'Getting started' });

  const [staying, removed] = [await portal.colleague(first, 'VIEWER'), await portal.colleague(first, 'DEVELOPER')];
  await removed.post('/user/api-tokens', { name: 'Laptop' });
  await first.delete(`/user/team/members/${removed.personId}`);
  const invited = await portal.invitation(first);
  await first.patch('/user/company', { keyClients: `Clients of ${lastName}` });

  const email = `${lastName.toLowerCase()}@moved.example`;
  await first.post('/user/email/change', { email, currentPassword: PASSWORD });
  const token = linkIn(await portal.mail(email, /Confirm your new/)).searchParams.get('t');
  await portal.guest.post('/user/email/confirm', { token });
  await portal.guest.post('/user/password/forgot', { email });
  const asking = contactForm({ firstName, lastName, email, phone });
  const { reference } = await first.post('/user/contact/auth', { ...asking, nmvsTrxId: trxId });
  await portal.guest.post('/user/contact/no_auth', asking);
  const request = (await admin.get('/console/support')).docs.find((each) => each.reference === reference);
  await admin.post(`/console/support/${request.id}/answer`, { message: 'Try again.', close: true });
  await first.post(
    `/user/contact/requests/${request.id}/replies`,
    formOf({}, pngWith(`Till of ${lastName}`), 'till.png'),
  );
  await idle();
  await portal.platform.db.insert(jobs).values({
    name: sendMailJob.name,
    sealedPayload: seal(portal.platform.jobKey, Buffer.from(JSON.stringify({ to: email, subject: 'Undeliverable' }))),
    ...{ runAt: new Date(), createdAt: new Date(), failedAt: new Date() },
  });

  const id = await idOf({ email });
  const ids = await rows(sql`select id::text from bulks where account_id = ${id}
    union select id::text from users where supplier_id = ${id}
    union select id::text from pack_sets where account_id = ${id}
    union select id::text from screenshots where supplier_id = ${id}
    union select id::text from baselines where supplier_id = ${id}
    union select id::text from registrations where supplier_id = ${id}`);
  const personal = [email, first.email, firstName, phone.replaceAll(' ', ''), phone, first.soap.settings.userId];
  const colleagues = [staying.email, removed.email, invited.email];
  const traces = [...colleagues, id, lastName, reference, deletedUserId, ...personal, ...ids.map((row) => row.id)];
  return { ...first, id, email, colleagues, companyName, set, certified, open, certificateId, apiToken, trxId, traces };
}

describe('export and deletion', () => {
  let leaver;
  let stayer;
  beforeAll(async () => {
    leaver = await busySupplier('Quirina', 'Zwaluwstaart', '+32 2 555 91 17', 1200);
    stayer = await busySupplier('Xaveria', 'Ypsilanti', '+32 2 555 82 26', 20);
  });

  test('the export holds all of the supplier’s data, no secret, and nothing of another supplier', async () => {
    const { archive, names, everything, json, lines } = await exportOf(leaver);
    expect(json('account')).toMatchObject({
      email: leaver.email,
      firstName: 'Quirina',
      companyName: leaver.companyName,
      apiTokens: [{ name: 'Nightly' }],
      sandboxUsers: [{ userId: leaver.soap.settings.userId, name: 'First user' }],
      clientCertificates: [{ replaced: false }],
    });
    expect(json('registrations')).toMatchObject([{ country: 'be', decisions: [{ status: 'ACCEPTED' }] }]);
    const [certificate] = json('certificates');
    expect(certificate).toMatchObject({ id: leaver.certificateId, listed: true });
    const folder = `baselines/${leaver.certified.statusId}`;
    expect(createHash('sha256').update(archive[`${folder}/1-evidence.json`]).digest('hex')).toBe(
      certificate.evidenceSha256,
    );
    expect(Buffer.from(archive[`${folder}/1-upload-Prüfung-1.pdf`]).toString()).toContain('Signed by Zwaluwstaart');
    expect(json(`baselines/${leaver.open.statusId}/1-evidence`).protocol.contact.role).toBe('Test lead');
    expect(lines('support-requests')).toMatchObject([
      { transaction: { nmvsTrxId: leaver.trxId }, replies: [{ message: 'Try again.' }, { fromSender: true }] },
      { supplierId: null },
    ]);
    expect(Buffer.from(archive[names.find((name) => name.startsWith('support-files/'))])).toEqual(
      pngWith('Till of Zwaluwstaart'),
    );
    expect(lines('comments').map(({ text }) => text)).toEqual(['Which till?', 'The new one.']);
    expect(json('notices')).toMatchObject({
      serviceNotices: [{ acknowledgedBy: null }, { acknowledgedBy: 'Quirina Zwaluwstaart' }],
      reminders: [{ message: 'Please go on.' }],
    });
    expect(json('sandbox/totals').failures).toContainEqual(expect.objectContaining({ name: 'CASE_CHANGED', count: 1 }));
    const [screenshot] = lines('screenshots');
    expect(Buffer.from(archive[screenshot.file])).toEqual(pngWith('Zwaluwstaart'));
    expect(lines('usage')).toMatchObject([{ name: 'Getting started' }]);
    expect(lines('audit-trail').map(({ actor, action }) => `${actor} ${action}`)).toEqual(
      expect.arrayContaining(['staff baseline.certified', `${leaver.email} supplier.exported`]),
    );

    const own = (table) => count(sql`${sql.identifier(table)} where account_id = ${leaver.id}`);
    for (const [file, table] of Object.entries({
      sets: 'pack_sets',
      packs: 'packs',
      calls: 'calls',
      'call-items': 'call_items',
    })) {
      const exported = lines(`sandbox/${file}`).map((line) => JSON.stringify(line));
      expect([exported.length, new Set(exported).size], file).toEqual([await own(table), await own(table)]);
    }
    const call = await leaver.get(`/sandbox/transactions/${leaver.trxId}`);
    expect(call.inputData).toContain('G120Request');
    expect(lines('sandbox/calls').find(({ nmvsTrxId }) => nmvsTrxId === leaver.trxId)).toMatchObject(call);

    const hashes = await rows(sql`select token_hash as hash from sessions union select download_token_hash from sessions
      union select token_hash from api_tokens union select token_hash from mailed_links`);
    const { token, downloadToken, apiToken, soap } = leaver;
    const secrets = [
      PASSWORD,
      soap.settings.password,
      token,
      downloadToken,
      apiToken,
      '$argon2',
      portal.demo.admin.email,
    ];
    const unwanted = [...secrets, ...hashes.map(({ hash }) => hash), ...stayer.traces];
    expect(unwanted.filter((text) => everything.includes(text))).toEqual([]);

    const short = await exportOf(await portal.staff(), `/console/suppliers/${leaver.id}/export`, { log: 'false' });
    expect(names.filter((name) => !short.names.includes(name))).toEqual([
      'sandbox/calls.jsonl',
      'sandbox/call-items.jsonl',
    ]);
  });

  test('a person exports and deletes its own data, and the company keeps everything else', async () => {
    const owner = await portal.connectedSupplier();
    const person = await portal.colleague(owner, 'DEVELOPER', { firstName: 'Wilhelmina', lastName: 'Oudegracht' });
    const run = await startBaseline(person);
    await run.upload();
    await person.post('/user/api-tokens', { name: 'Own pipeline' });
    const moved = 'wilhelmina@moved.example';
    await portal.guest.post('/user/contact/no_auth', contactForm({ email: person.email }));
    await portal.guest.post('/user/contact/no_auth', contactForm({ email: owner.email }));
    await person.post('/user/email/change', { email: moved, currentPassword: PASSWORD });
    const token = linkIn(await portal.mail(moved, /Confirm your new/)).searchParams.get('t');
    await portal.guest.post('/user/email/confirm', { token });
    expect((await owner.get('/user/activity', undefined, { actor: moved, kind: 'submissions' })).docs).toMatchObject([
      { actor: person.email, actorName: 'Wilhelmina Oudegracht' },
    ]);
    // An address that the person has only asked for is not its own.
    const invited = await portal.invitation(owner);
    await person.post('/user/email/change', { email: invited.email, currentPassword: PASSWORD });

    const { json, lines, everything } = await exportOf(person, '/user/me/export');
    expect(json('person')).toMatchObject({
      email: moved,
      role: 'DEVELOPER',
      apiTokens: [{ name: 'Own pipeline' }],
      submissions: [{ name: 'Wilhelmina Oudegracht' }],
    });
    expect(lines('support-requests')).toMatchObject([{ form: { email: person.email } }]);
    expect(everything).not.toContain('$argon2');
    expect(JSON.stringify(lines('audit-trail'))).not.toContain(invited.email);
    const ofCompany = await exportOf(owner);
    expect(ofCompany.lines('support-requests')).toMatchObject([{ form: { email: owner.email } }]);
    expect(ofCompany.lines('audit-trail').map(({ action }) => action)).not.toContain('person.exported');

    await person.post('/user/me/delete', { currentPassword: PASSWORD });
    await idle();
    expect(rowsWith(await wholeDatabase(), [person.email, moved])).toEqual({
      demo_mail: [expect.stringContaining('You have left')],
    });
    const { submissions } = await owner.get('/baseline/status/one', { id: run.statusId });
    expect(submissions).toMatchObject([{ submittedBy: 'Wilhelmina Oudegracht' }]);
    const submitted = (await owner.get('/user/activity', undefined, { kind: 'submissions' })).docs;
    expect(submitted).toMatchObject([{ actor: expect.stringMatching(/^former colleague/) }]);
    expect(JSON.stringify(await owner.get('/user/activity'))).toContain(`Invited ${invited.email}`);
    expect((await exportOf(owner)).lines('support-requests')).toHaveLength(1);
  });

  test('a wrong password deletes nothing, and the demo’s sample supplier cannot be deleted', async () => {
    const wrong = await leaver.call('POST', '/user/delete', { body: { currentPassword: 'Not-The-One-1' } });
    expect([wrong.status, wrong.body.fields]).toEqual([400, { currentPassword: 'This is not your portal password.' }]);
    expect((await leaver.soap.ping()).status).toBe(200);
    const sample = await portal.signIn(portal.demo.supplier);
    expect((await sample.call('POST', '/user/delete', { body: { currentPassword: sample.password } })).status).toBe(
      409,
    );
  });

  test('deletion ends all access at once, continues after an interruption, and leaves no trace in any table', async () => {
    await idle();
    // Simulates a diagnosis that is still queued.
    await rows(
      sql`insert into diagnosis_queue select id, 'PACK', 0, 1 from sandbox_accounts where id in (${leaver.id}, ${stayer.id})`,
    );
    const before = await wholeDatabase();
    // A new table fails here until the supplier has a row in it, or it is listed as holding no supplier's data.
    const untouched = Object.keys(before).filter((table) => !rowsWith(before, leaver.traces)[table]);
    expect(untouched.sort()).toEqual([
      'articles',
      'countries',
      'documents',
      'keys',
      'legal_texts',
      'service_notices',
      'settings',
      'staff',
      'staff_sessions',
      'throttles',
    ]);

    // Makes the job fail in the middle of the log, at the last of the supplier's items.
    await rows(sql`create function interrupt() returns trigger language plpgsql as $$ begin
      if not exists (select from call_items where account_id = tg_argv[0]::uuid) then raise 'Cut off'; end if;
      return null; end $$`);
    await rows(
      sql.raw(`create trigger interrupt after delete on call_items execute function interrupt('${leaver.id}')`),
    );
    const removeTrigger = () => rows(sql`drop function if exists interrupt cascade`);
    onTestFinished(removeTrigger);
    const items = () => count(sql`call_items where account_id = ${leaver.id}`);
    const allItems = await items();

    await leaver.post('/user/delete', { currentPassword: PASSWORD });
    expect((await leaver.call('GET', '/user/profile')).status).toBe(401);
    expect((await portal.as(leaver.apiToken).call('GET', '/sandbox/transactions')).status).toBe(401);
    expect((await portal.call('GET', '/user/export', { query: { token: leaver.downloadToken } })).status).toBe(401);
    expect((await leaver.soap.send('G110', leaver.set.active[0])).xml).toContain('not issued by this sandbox');
    expect((await (await portal.staff()).call('GET', `/console/baselines/${leaver.open.statusId}`)).status).toBe(404);
    expect((await portal.mail(leaver.email, /account was deleted/)).text).toContain(
      `/certificates/${leaver.certificateId}`,
    );

    await eventually(() => count(sql`jobs where name = 'erase-supplier' and attempts > 0`), 'the job to fail');
    expect(await items()).toBe(allItems - 1000);
    await removeTrigger();
    portal.advance(MINUTE);
    await idle();

    const after = await wholeDatabase();
    // The demo's inbox represents the supplier's own mailbox, which has just received the mail about the deletion.
    expect(rowsWith(after, leaver.traces)).toEqual({
      certificates: [expect.stringContaining(leaver.companyName)],
      demo_mail: expect.any(Array),
    });
    const [staying, removed, invited] = leaver.colleagues;
    const mailboxes = await rows(
      sql`select "to", subject from demo_mail where "to" = any(${sql.param([leaver.email, ...leaver.colleagues])}::text[])`,
    );
    // The other two had no account at the end, so their mailboxes are not the supplier's.
    expect(mailboxes.map(({ to, subject }) => `${to} ${subject.split(' ').slice(0, 4).join(' ')}`).sort()).toEqual(
      [
        `${leaver.email} Your account was deleted`,
        `${staying} Your account was deleted`,
        `${removed} You are invited to`,
        `${removed} You were removed from`,
        `${invited} You are invited to`,
      ].sort(),
    );
    expect(rowsWith(after, leaver.traces).demo_mail).toHaveLength(mailboxes.length);
    expect(rowsWith(after, stayer.traces)).toEqual(rowsWith(before, stayer.traces));
    // Two evidence files, the uploaded protocol, the screenshot and the file of the support request.
    expect(after.file_parts).toHaveLength(before.file_parts.length - 5);
    expect((await stayer.soap.send('G110', stayer.set.active[0])).code).toBe('SUCCESS');

    const [{ subject: alias }] = await rows(sql`select subject from audit_trail where action = 'supplier.deleted'`);
    expect(await rows(sql`select actor, action from audit_trail where subject = ${alias}`)).toEqual(
      expect.arrayContaining([
        { actor: portal.demo.admin.email, action: 'baseline.certified' },
        { actor: alias, action: 'baseline.submitted' },
      ]),
    );
    expect(
      (await portal.call('POST', '/user/register', { body: registrationForm({ email: leaver.email }) })).status,
    ).toBe(201);
  });

  test('a certificate stays after its supplier is deleted, is not listed, and can still be revoked', async () => {
    const path = `/certificates/${leaver.certificateId}`;
    const { status, jws } = await portal.guest.get(path);
    const keys = createLocalJWKSet(await (await fetch(`${portal.url}/.well-known/jwks.json`)).json());
    const claims = JSON.parse(Buffer.from((await compactVerify(jws, keys)).payload));
    expect([status, claims.supplier]).toEqual(['VALID', leaver.companyName]);
    expect((await portal.guest.get(`${path}/pdf`)).subarray(0, 5).toString()).toBe('%PDF-');
    expect((await portal.guest.get('/certificates')).docs.map(({ id }) => id)).toEqual([stayer.certificateId]);

    const admin = await portal.staff();
    const revoke = async (id) =>
      (await admin.call('POST', `/console/certificates/${id}/revoke`, { body: { message: 'A fault was found.' } }))
        .status;
    expect([await revoke(stayer.certificateId), await revoke(leaver.certificateId)]).toEqual([409, 200]);
    expect((await portal.guest.get(path)).status).toBe('REVOKED');
  });

  /** Creates a set, and runs `interrupt` right after the transaction that writes `awaitedRows`. Returns the HTTP status. */
  async function createSetAround(supplier, awaitedRows, interrupt) {
    const { transact } = portal.platform;
    let interrupted;
    const spy = vi.spyOn(portal.platform, 'transact').mockImplementation(async (work) => {
      let wroteThem = false;
      const result = await transact(async (transaction) => {
        const value = await work(transaction);
        const own = sql`account_id = ${supplier.id} and xmin = pg_current_xact_id_if_assigned()::xid`;
        wroteThem =
          !interrupted && (await transaction.tx.execute(sql`select from ${awaitedRows} and ${own}`)).rows.length > 0;
        return value;
      });
      if (wroteThem) {
        interrupted = interrupt();
        await interrupted;
      }
      return result;
    });
    const body = { testCaseName: 'Large', productName: 'Till', productVersion: '1.0', packCount: 1100 };
    const { status } = await supplier
      .call('POST', '/std-test-package/create', { body })
      .finally(() => spy.mockRestore());
    expect(interrupted).toBeDefined();
    await interrupted;
    return status;
  }

  test('an administrator deletes a supplier while its calls arrive and its new set is half made', async () => {
    const admin = await portal.staff();
    const status = await createSetAround(stayer, sql`packs where position = 0`, async () => {
      await stayer.soap.send('G125', stayer.set.active);
      const calls = stayer.set.active.slice(0, 10).map((pack) => stayer.soap.send('G120', pack));
      await admin.delete(`/console/suppliers/${stayer.id}`);
      await Promise.all(calls);
    });
    expect(status).toBe(404);
    expect((await admin.call('DELETE', `/console/suppliers/${stayer.id}`)).status).toBe(404);
    expect((await portal.mail(stayer.email, /account was deleted/)).text).toContain('An administrator');
    await idle();
    expect(Object.keys(rowsWith(await wholeDatabase(), stayer.traces)).sort()).toEqual(['certificates', 'demo_mail']);
  });

  test('a set that is finished just before the deletion is answered with 201, and is deleted too', async () => {
    const [admin, supplier] = [await portal.staff(), await portal.connectedSupplier()];
    const deleteSupplier = () => admin.delete(`/console/suppliers/${supplier.id}`);
    expect(await createSetAround(supplier, sql`pack_sets where stage = 'READY'`, deleteSupplier)).toBe(201);
    await idle();
    expect(rowsWith(await wholeDatabase(), [supplier.id])).toEqual({});
  });
});

test('a guest’s request belongs to the account that had its address at the time', async () => {
  let asked = 0;
  const ask = async (email) =>
    (await portal.guest.post('/user/contact/no_auth', contactForm({ email, description: `Question ${++asked}` })))
      .reference;
  async function exported(supplier) {
    const file = unzipSync(await supplier.get('/user/export'))['support-requests.jsonl'];
    return [
      ...Buffer.from(file)
        .toString()
        .matchAll(/"reference":"(.*?)"/g),
    ].map(([, reference]) => reference);
  }
  const mover = await portal.supplier();
  const before = await ask(mover.email);
  const email = `moved.${mover.email}`;
  await mover.post('/user/email/change', { email, currentPassword: mover.password });
  await portal.guest.post('/user/email/confirm', {
    token: linkIn(await portal.mail(email, /Confirm/)).searchParams.get('t'),
  });
  const after = await ask(email);
  expect(await exported(mover)).toEqual([before, after]);

  const successor = await portal.supplier({ email: mover.email });
  const ofSuccessor = await ask(mover.email);
  expect([await exported(mover), await exported(successor)]).toEqual([[before, after], [ofSuccessor]]);
  await mover.post('/user/delete', { currentPassword: mover.password });
  const kept = await rows(
    sql`select reference from support_requests where reference in ${[before, after, ofSuccessor]}`,
  );
  expect(kept).toEqual([{ reference: ofSuccessor }]);
});

describe('retention', () => {
  test('a call that was logged while the clock was ahead does not block the deletion of later calls', async () => {
    const supplier = await portal.connectedSupplier();
    for (let call = 0; call < 12; call += 1) await supplier.soap.ping();
    const ofSupplier = sql`account_id = ${await idOf(supplier)}`;
    await rows(
      sql`update calls set at = now() + interval '1 year' * case when number <= 9 then 1 else -1 end where ${ofSupplier}`,
    );
    await sweep('sweep-logs');
    expect(await rows(sql`select count(*)::int, max(number)::int from calls where ${ofSupplier}`)).toEqual([
      { count: 9, max: 9 },
    ]);
  });

  test('an account that is not confirmed is deleted after 30 days with its mail, but a guest’s request stays', async () => {
    const form = registrationForm({ lastName: 'Nooitbevestigd' });
    await portal.guest.post('/user/register', form);
    await portal.guest.post('/user/contact/no_auth', contactForm({ email: form.email }));
    const confirmed = await portal.applicant();
    const traces = [await idOf(form), form.lastName, form.companyName];
    portal.advance(30 * DAY - HOUR);
    await sweep('sweep-accounts');
    expect(await idOf(form)).toBe(traces[0]);
    portal.advance(2 * HOUR);
    await sweep('sweep-accounts');
    await idle();
    expect(rowsWith(await wholeDatabase(), traces)).toEqual({});
    expect(await count(sql`support_requests where form ->> 'email' = ${form.email}`)).toBe(1);
    expect(await count(sql`users where email = ${confirmed.email}`)).toBe(1);
  });

  test('a guest’s support request is deleted after a year, and a supplier’s stays', async () => {
    const form = contactForm({ email: 'asked@long-ago.example' });
    await portal.guest.post('/user/contact/no_auth', form);
    const query = { t: linkIn(await portal.mail(form.email, /We have received/)).searchParams.get('t') };
    await portal.call('POST', '/user/contact/linked/replies', { query, body: formOf({}, PDF) });
    const [{ file }] = (await portal.guest.get('/user/contact/linked', undefined, query)).replies;
    await (await portal.signIn(portal.demo.supplier)).post('/user/contact/auth', form);
    await idle();
    const asGuest = async (time) => {
      portal.advance(time);
      await sweep('sweep-accounts');
      const left = await rows(
        sql`select supplier_id from support_requests where form ->> 'email' = ${form.email} order by number`,
      );
      return left.map((row) => row.supplier_id === null);
    };
    expect([await asGuest(365 * DAY - HOUR), await asGuest(2 * HOUR)]).toEqual([[true, false], [false]]);
    expect(await count(sql`file_parts where file_id = ${file.id}`)).toBe(0);
  });

  test('sign-ins, links and telemetry are deleted when they expire, and not before', async () => {
    const supplier = await portal.overHttp.supplier();
    const id = await idOf(supplier);
    await portal.guest.post('/user/password/forgot', { email: supplier.email });
    await rows(sql`insert into telemetry (supplier_id, country, kind, name, at)
      select ${id}, 'be', 'analytics_event', '/portal', now() from generate_series(1, 2500)`);
    const user = sql`(select id from users where supplier_id = ${id})`;
    async function leftAt(time) {
      await portal.resetClock();
      portal.advance(time);
      for (const name of ['sweep-sign-ins', 'sweep-accounts', 'sweep-telemetry']) await sweep(name);
      const links = await rows(sql`select purpose from mailed_links where user_id = ${user} order by 1`);
      const signIns = await count(sql`sessions where user_id = ${user}`);
      return [signIns, links.map(({ purpose }) => purpose), await count(sql`telemetry where supplier_id = ${id}`)];
    }
    expect(await leftAt(HOUR / 2)).toEqual([1, ['confirm', 'reset'], 2500]);
    expect(await leftAt(11 * HOUR)).toEqual([1, ['confirm'], 2500]);
    expect(await leftAt(13 * HOUR)).toEqual([0, ['confirm'], 2500]);
    expect(await count(sql`staff_sessions`)).toBe(0);
    expect(await leftAt(90 * DAY - HOUR)).toEqual([0, [], 2500]);
    expect(await leftAt(90 * DAY + HOUR)).toEqual([0, [], 0]);
  });

  test('a sign-in of staff loses its IP address after 90 days, and stays in the audit trail', async () => {
    await portal.call('POST', '/console/auth/login', { body: { ...portal.demo.reviewer, password: 'wrong' } });
    async function detailsAfter(time) {
      portal.advance(time);
      await sweep('sweep-sign-ins');
      return rows(sql`select details from audit_trail where action = 'staff.sign-in-failed'`);
    }
    expect(await detailsAfter(90 * DAY - HOUR)).toEqual([{ details: { cause: 'wrong password', ip: '127.0.0.1' } }]);
    expect(await detailsAfter(2 * HOUR)).toEqual([{ details: { cause: 'wrong password' } }]);
  });

  test('bodies are deleted after 30 days and calls after 180, but not those of an open baseline or a submission', async () => {
    let supplier = await portal.connectedSupplier();
    const id = await idOf(supplier);
    const firstCall = async (run) => (await run.send(run.steps[0])).trxId;
    const open = await startBaseline(supplier);
    const submitted = await startBaseline(supplier);
    const kept = [await firstCall(open), await firstCall(submitted)];
    await submitted.upload();
    const denial = { status: 'CERTIFICATION_DENIED', message: 'Not yet.' };
    await (await portal.staff()).post(`/console/baselines/${submitted.statusId}/decision`, denial);
    // Two new sets for that version. The first is replaced without a submission.
    const replaced = await firstCall(await startBaseline(supplier, submitted.form));
    kept.push(await firstCall(await startBaseline(supplier, submitted.form)));
    const practised = await firstCall(await startBaseline(supplier, { practice: true }));
    const set = await supplier.createSet({ packCount: 1100 });
    await supplier.soap.bulk('G125', set.active);
    const repeats = await supplier.soap.sendEach('G120', set.active.slice(0, 60));
    const expiring = [replaced, practised, repeats[0].trxId];
    const tables = ['calls', 'call_bodies', 'call_items', 'call_sets', 'diagnoses', 'bulks'];
    const sizes = async () => ({
      ...Object.fromEntries(
        await Promise.all(
          tables.map(async (table) => [table, await count(sql`${sql.identifier(table)} where account_id = ${id}`)]),
        ),
      ),
      chunks: await count(sql`bulk_chunks where bulk_id = ${bulkId}`),
    });
    const [{ id: bulkId }] = await rows(sql`select id from bulks where account_id = ${id}`);
    await idle();
    const whole = await sizes();
    expect(whole).toMatchObject({ diagnoses: 60, bulks: 1, chunks: 3 });
    async function after(time) {
      portal.advance(time);
      await sweep('sweep-logs');
      supplier = await signInAgain(supplier);
      const answers = await Promise.all(
        [...kept, ...expiring].map((trxId) => supplier.call('GET', `/sandbox/transactions/${trxId}`)),
      );
      return answers.map(({ status, body }) => (status === 404 ? 'gone' : body.inputData ? 'whole' : 'row'));
    }

    expect(await after(30 * DAY - HOUR)).toEqual(['whole', 'whole', 'whole', 'whole', 'whole', 'whole']);
    expect(await after(2 * HOUR)).toEqual(['whole', 'whole', 'whole', 'row', 'row', 'row']);
    expect(await after(150 * DAY - 2 * HOUR)).toEqual(['whole', 'whole', 'whole', 'row', 'row', 'row']);
    expect(await sizes()).toEqual({ ...whole, call_bodies: 3 });
    await supplier.soap.ping();
    expect(await after(2 * HOUR)).toEqual(['whole', 'whole', 'whole', 'gone', 'gone', 'gone']);
    expect(await sizes()).toEqual({
      calls: 4,
      call_bodies: 4,
      call_items: 3,
      call_sets: 3,
      diagnoses: 0,
      bulks: 0,
      chunks: 0,
    });
    expect((await supplier.get('/sandbox/transactions')).totalDocs).toBe(4);
    expect((await supplier.get('/std-test-package/result', { packageId: set.id })).totalDocs).toBe(0);
    const { grading } = await supplier.get('/baseline/package/grading', { packageId: open.id });
    expect(grading.cases[0].steps[0]).toMatchObject({ verdict: 'PASSED', nmvsTrxId: kept[0] });
  });
});

// These tests reach the real quotas by copying rows. The throttles read their setting only once, so they stay off.
describe('quotas', () => {
  let supplier;
  let id;
  const enforce = (rateLimits = true) => Object.assign(portal.platform.config, { rateLimits });
  const form = { testCaseName: 'One more', productName: 'Till', productVersion: '9', endCustomers: ['PHARMACY'] };
  const refusal = async (path, body) => {
    const answer = await supplier.call('POST', path, { body });
    expect(answer.status).toBe(409);
    return answer.body.message;
  };
  /** The copies are older than the original, and have one pack each. */
  const copySet = (setId, copies) =>
    rows(sql`insert into pack_sets (account_id, kind, stage, name, description, product_name, product_version, end_customers, total_packs, downloaded_at, created_at)
      select account_id, kind, stage, 'Copy', '', product_name, product_version, end_customers, 1, downloaded_at, created_at - copy * interval '1 second'
      from pack_sets, generate_series(1, ${copies}::int) as copy where id = ${setId}`);

  beforeAll(async () => {
    supplier = await portal.connectedSupplier();
    id = await idOf(supplier);
  });
  afterEach(() => void enforce(false));

  test('past the limit on sets or packs, deleting a set makes room', async () => {
    enforce();
    const first = await supplier.createSet();
    await copySet(first.id, 998);
    const last = await supplier.createSet();
    expect(await refusal('/std-test-package/create', form)).toMatch(/limit of 1,000 sets\. .*delete a set/);
    await supplier.delete(`/std-test-package/${last.id}`);
    await rows(sql`update pack_sets set total_packs = ${5_000_000 - 998 - first.totalPacks} where id = ${first.id}`);
    expect(await refusal('/std-test-package/create', { ...form, packCount: 21 })).toMatch(
      /limit of 5,000,000\. .*delete a set/,
    );
    await supplier.createSet();
    enforce(false);
    expect((await supplier.createSet()).active).toHaveLength(20);
  });

  test('a practice run is never refused: the oldest one is deleted, and no baseline is', async () => {
    const baseline = await startBaseline(supplier);
    const oldest = await startBaseline(supplier, { practice: true });
    await copySet(oldest.id, 998);
    await rows(
      sql`update pack_sets set created_at = created_at - interval '1 day' where id in (${oldest.id}, ${baseline.id})`,
    );
    const exists = async (run) => (await supplier.call('GET', `/baseline/package/download/${run.id}`)).status === 200;
    enforce();
    await startBaseline(supplier, { practice: true });
    expect(await exists(oldest)).toBe(true);
    const newest = await startBaseline(supplier, { practice: true });
    expect([await exists(oldest), await exists(baseline), await exists(newest)]).toEqual([false, true, true]);

    await rows(sql`update pack_sets set total_packs = 5000 where id = ${newest.id}`);
    expect(await refusal('/baseline/package/renew-case', { packageId: newest.id, testCase: 'G110' })).toMatch(
      /limit of 5,000 packs/,
    );
  });

  test('past the limit on baselines, one that was never submitted can be discarded', async () => {
    const [submitted, open] = [await startBaseline(supplier), await startBaseline(supplier)];
    await submitted.upload();
    const missing = 500 - (await count(sql`baselines where supplier_id = ${id}`));
    await rows(sql`insert into baselines (supplier_id, country, product_name, product_version, set_id, status, created_at, updated_at)
      select supplier_id, 'pt', 'Copy', copy, set_id, 'IN_PROGRESS', created_at, updated_at
      from baselines, generate_series(1, ${missing}::int) as copy where id = ${submitted.statusId}`);
    enforce();
    expect(await refusal('/baseline/package/create', form)).toMatch(/limit of 500 baselines\. .*discard one/);
    const restarted = await startBaseline(supplier, open.form);
    expect((await supplier.call('DELETE', `/baseline/status/${submitted.statusId}`)).status).toBe(409);
    await supplier.delete(`/baseline/status/${open.statusId}`);
    expect((await supplier.call('GET', `/baseline/package/download/${restarted.id}`)).status).toBe(404);
    const next = await startBaseline(supplier, form);

    // The database compresses the first part, and copies it as it is.
    const fileId = (await submitted.status()).testProtocolStorageFilename;
    await rows(
      sql`update file_parts set content = convert_to(repeat('x', ${8 * MEBIBYTE}), 'UTF8') where file_id = ${fileId}`,
    );
    await rows(
      sql`insert into file_parts select file_id, copy, content from file_parts, generate_series(1, 255) as copy where file_id = ${fileId}`,
    );
    expect((await next.upload()).body.message).toMatch(/limit of 2 GiB\. Submit the online protocol/);
    await next.play();
    await supplier.post('/baseline/protocol/create', await next.protocol());
  });

  test('past the limit on bodies the oldest are deleted, except those that a verdict cites, and calls are still logged', async () => {
    const caller = await portal.connectedSupplier();
    const account = sql`account_id = ${await idOf(caller)}`;
    const run = await startBaseline(caller);
    const cited = (await run.send(run.steps[0])).trxId;
    await caller.soap.ping();
    await idle();
    await rows(
      sql`update call_bodies set request = convert_to(repeat('x', ${8 * MEBIBYTE}), 'UTF8'), response = '', compressed = null where ${account} and number = 2`,
    );
    /** Copies the ping. 256 copies fill the quota. */
    async function copyPing(from, to) {
      for (const name of ['calls', 'call_bodies']) {
        const table = sql.identifier(name);
        const [{ columns }] = await rows(sql`select string_agg(quote_ident(attname), ', ') as columns from pg_attribute
          where attrelid = ${name}::regclass and attnum > 0 and attname <> 'number'`);
        await rows(sql`insert into ${table} (number, ${sql.raw(columns)}) select copy, ${sql.raw(columns)}
          from ${table}, generate_series(${from}::int, ${to}::int) as copy where ${account} and number = ${from - 1}`);
      }
      await rows(sql`update sandbox_accounts set last_call_number = ${to} where id = ${await idOf(caller)}`);
    }
    const bodies = async () =>
      (await rows(sql`select number::int from call_bodies where ${account} order by 1`)).map(({ number }) => number);
    const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

    await copyPing(3, 260);
    await sweep('sweep-logs');
    expect(await bodies()).toEqual(range(1, 260));
    enforce();
    await sweep('sweep-logs');
    expect(await bodies()).toEqual([1, ...range(5, 260)]);

    // A load test with the baseline's packs: its bodies get a second quota of the same size.
    await copyPing(261, 520);
    await rows(
      sql`insert into call_sets (account_id, set_id, number) select account_id, ${run.id}, number from calls where ${account} and number > 4`,
    );
    await sweep('sweep-logs');
    expect(await bodies()).toEqual([1, ...range(10, 520)]);
    expect(await count(sql`calls where ${account}`)).toBe(520);
    const { trxId } = await run.send(run.steps[1]);
    for (const each of [cited, trxId])
      expect((await caller.get(`/sandbox/transactions/${each}`)).inputData).toContain('Request');
  });

  test('past the limit on calls or on packs in bulks, the oldest calls are deleted', async () => {
    const caller = await portal.connectedSupplier();
    const accountId = await idOf(caller);
    const { active } = await caller.createSet();
    const numbers = async () =>
      (await rows(sql`select number::int from calls where account_id = ${accountId} order by 1`)).map(
        ({ number }) => number,
      );
    for (let bulks = 0; bulks < 3; bulks += 1) await caller.soap.send('G115', active);
    await idle();
    await rows(sql`update bulks set total = 10000000, processed = 10000000 where account_id = ${accountId}`);
    enforce();
    await sweep('sweep-logs');
    expect(await numbers()).toEqual([2, 3]);
    await rows(sql`update sandbox_accounts set last_call_number = 10000002 where id = ${accountId}`);
    await sweep('sweep-logs');
    expect(await numbers()).toEqual([3]);
  });

  test('a bulk that is still being processed is kept, even past the limit', async () => {
    const caller = await portal.connectedSupplier();
    const accountId = await idOf(caller);
    const { active } = await caller.createSet();
    for (let bulks = 0; bulks < 2; bulks += 1) await caller.soap.send('G115', active);
    await idle();
    await rows(sql`update bulks set processed = 0 where account_id = ${accountId} and number = 2`);
    await rows(sql`update sandbox_accounts set last_call_number = 10000002 where id = ${accountId}`);
    enforce();
    await sweep('sweep-logs');
    expect(await rows(sql`select number::int from bulks where account_id = ${accountId}`)).toEqual([{ number: 2 }]);
  });
});
