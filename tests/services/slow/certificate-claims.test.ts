// What the evidence holds, what its reviewer is warned about, and what the certificate then claims.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { PDF, startBaseline } from '../../support/baseline.ts';
import { passAnswers, verifyAnswers } from '../../support/checks.ts';
import { runCommand } from '../../support/command-in-process.ts';
import { product } from '../../support/portal-client.ts';
import { pdfText } from '../../support/read-pdf.ts';
import { descriptionOf, SAMPLES } from '../../support/sample-backups.ts';
import { PNG, pngWith } from '../../support/screenshots.ts';
import { freshStorage } from '../../support/storage.ts';
import { startTestPortal, useOwnPortal } from '../../support/test-portal.ts';

const portal = useOwnPortal();
let supplier;
let admin;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  admin = await portal.staff();
});

const certify = (statusId, message, staff = admin) =>
  staff.call('POST', `/console/baselines/${statusId}/decision`, { body: { status: 'CERTIFIED', message } });
const payloadOf = ({ jws }) => JSON.parse(Buffer.from(jws.split('.')[1], 'base64url'));
const evidenceOf = ({ id }) => supplier.get(`/baseline/submissions/${id}/evidence`);
const upload = async (run) => (await run.upload()).body.submissions[0];
const report = (run, reports) => supplier.post('/baseline/package/report', { packageId: run.id, reports });
const sha256 = (content) => createHash('sha256').update(content).digest('hex');

test('a run on v4 as “SoapUI” that claims v5 warns supplier and reviewer, and is certified for v4', async () => {
  const sender = { version: 'v4', software: 'SoapUI' };
  const run = await startBaseline(supplier, {}, sender);
  await run.play();
  await passAnswers(supplier, run, sender);
  const aboutName = 'The application is for the product “Till”, but the calls reported the software name “SoapUI”.';
  expect((await supplier.get(`/baseline/status/${run.statusId}/warnings`)).disagreements).toEqual([aboutName]);
  expect((await admin.get(`/console/submissions/${(await upload(run)).id}`)).disagreements).toEqual([aboutName]);

  const protocol = await run.protocol();
  protocol.testInfo.interfaceVersion = 'v5';
  const [{ id }] = (await supplier.post('/baseline/protocol/create', protocol)).submissions;
  const warnings = {
    disagreements: ['The protocol gives the interface version “v5”, but the calls used v4.', aboutName],
    unmet: [],
  };
  expect(await admin.get(`/console/submissions/${id}`)).toMatchObject(warnings);
  expect(await supplier.get(`/baseline/submissions/${id}/warnings`)).toEqual(warnings);
  expect((await certify(run.statusId)).status).toBe(200);
  const certificate = await portal.guest.get(`/certificates/${(await run.status()).certificateId}`);
  expect(payloadOf(certificate).interfaceVersions).toEqual(['v4']);
});

test('software that shows “OK” for every pack is certified only with a reason, and its certificate says so', async () => {
  const run = await startBaseline(supplier);
  await run.play();
  const right = await verifyAnswers(supplier, run.id, { softwareVersion: run.form.productVersion });
  await report(
    run,
    right.map(({ serialNumber }) => ({ serialNumber, shown: 'OK' })),
  );
  await run.addScreenshot('ANSWERS', 'A3');
  const [submission] = (await supplier.post('/baseline/protocol/create', await run.protocol())).submissions;

  const evidence = await evidenceOf(submission);
  expect(evidence).toMatchObject({
    requirements: { checks: ['ANSWERS'] },
    interfaceVersions: ['v5'],
    screenshots: [{ testCase: 'ANSWERS', step: 'A3', sha256: sha256(PNG) }],
  });
  const [answers] = evidence.grading.checks;
  expect(answers).toMatchObject({ check: 'ANSWERS', required: true, verdict: 'FAILED', attempts: 1 });
  expect(answers.steps.map(({ truth }) => truth.shown)).toEqual(right.map(({ shown }) => shown));
  for (const [index, { nmvsTrxId }] of answers.steps.entries()) {
    const call = evidence.calls.find((cited) => cited.nmvsTrxId === nmvsTrxId);
    expect(call.inputData).toContain(evidence.checks.ANSWERS.packs[index].serialNumber);
    expect(call.outputData).toContain(nmvsTrxId);
  }
  const protocol = await pdfText(await supplier.get(`/baseline/submissions/${submission.id}/protocol`));
  for (const text of ['Reported: OK to supply. Truth: Recalled.', 'LABELS: ', `ANSWERS A3 ${sha256(PNG)}`])
    expect(protocol).toContain(text);

  const missing = 'The required check ANSWERS has not passed.';
  await expect
    .poll(async () => (await portal.mails(portal.demo.reviewer.email, /baseline test/)).map(({ text }) => text))
    .toContainEqual(expect.stringMatching(new RegExp(`${missing}.*${run.statusId}`, 's')));
  for (const message of [undefined, ' '])
    expect((await certify(run.statusId, message)).body.fields.message).toContain(missing);
  expect((await certify(run.statusId, 'It has no screen.')).status).toBe(200);
  const { certificateId } = await run.status();
  const { checks } = payloadOf(await portal.guest.get(`/certificates/${certificateId}`));
  expect(checks.map(({ verdict }) => verdict)).toEqual(['FAILED', 'INCOMPLETE', 'INCOMPLETE', 'INCOMPLETE']);
  expect(await pdfText(await portal.guest.get(`/certificates/${certificateId}/pdf`))).toMatch(
    /must not be supplied\. What the test showed.*FAILED\. .*does not show that the software warns its user.*Belgium required it/s,
  );
});

test('evidence from before the report has the calls that arrived, and none of their answers', async () => {
  const run = await startBaseline(supplier);
  await verifyAnswers(supplier, run.id);
  const evidence = await evidenceOf(await upload(run));
  expect(evidence.calls).toHaveLength(12);
  const { grading, checks, calls } = evidence;
  expect(JSON.stringify([grading.checks[0], checks.ANSWERS, calls])).not.toMatch(
    /NMVS_[A-Z]{2}|ACTIVE|UNKNOWN|RECALLED|WITHDRAWN|EXPIRED|alertId/,
  );
});

test('a report and a screenshot that arrive during a submission are wholly in its evidence, or wholly absent', async () => {
  for (const head of [0, 1, 2, 4]) {
    const run = await startBaseline(supplier);
    const reports = await verifyAnswers(supplier, run.id);
    // Each request of the head start moves the report to a later moment of the submission.
    const later = async (action) => {
      for (let count = 0; count < head; count += 1) await portal.guest.get('/countries');
      return action();
    };
    const [submitted] = await Promise.all([
      run.upload(),
      later(() => supplier.call('POST', '/baseline/package/report', { body: { packageId: run.id, reports } })),
      later(() => run.addScreenshot('ANSWERS', 'A1', pngWith(run.id))),
    ]);
    expect([201, 409]).toContain(submitted.status);
    const submission = submitted.status === 201 ? submitted.body.submissions[0] : await upload(run);
    const { grading, calls, screenshots } = await evidenceOf(submission);
    const hidden = calls.filter(({ returnCode }) => returnCode === 'HIDDEN');
    expect(hidden).toHaveLength(grading.checks[0].verdict === 'PASSED' ? 0 : 12);
    const frozen = await admin.get(`/console/submissions/${submission.id}/screenshots`);
    expect(frozen.map((screenshot) => screenshot.sha256)).toEqual(screenshots.map((screenshot) => screenshot.sha256));
  }
});

test('a version that the country does not accept needs a reason, and the protocol shows the country’s questions', async () => {
  const question = 'Πού are alerts <b>stored</b>?';
  const save = (changes) => admin.put('/console/countries/nl/requirements', { checks: [], questions: [], ...changes });
  await save({ interfaceVersions: [{ version: 'v5' }], questions: [{ text: question, required: true }] });
  const dutch = await portal.connectedSupplier({ software: [product('nl')] });
  const run = await startBaseline(dutch, {}, { version: 'v4' });
  await run.play();
  const protocol = await run.protocol();
  protocol.answers[0].answer = 'W szafie, żółtej';
  const [{ id }] = (await dutch.post('/baseline/protocol/create', protocol)).submissions;
  // The baseline keeps the requirements that it started under.
  await save({ interfaceVersions: [{ version: 'v4' }] });

  expect(await admin.get(`/console/submissions/${id}`)).toMatchObject({
    unmet: [expect.stringContaining('interface version v4, which the country does not accept')],
    disagreements: [],
    answers: [{ question, answer: 'W szafie, żółtej' }],
  });
  expect(await pdfText(await dutch.get(`/baseline/submissions/${id}/protocol`))).toContain(
    `${question} Answer W szafie, żółtej`,
  );
  expect((await certify(run.statusId)).body.fields.message).toContain('v4');
  expect((await certify(run.statusId, 'Agreed for one year.')).status).toBe(200);
});

test('a released certificate and its baseline keep their meaning, and say that the checks were not part of them', async () => {
  const { secretKey, takenAt, facts } = descriptionOf('format-1.backup');
  const storage = { ...(await freshStorage({ empty: true })), SECRET_KEY: secretKey };
  expect(await runCommand(['restore', join(SAMPLES, 'format-1.backup')], storage)).toMatchObject({ code: 0 });
  const restored = await startTestPortal(storage, 'demo', Date.parse(takenAt));
  onTestFinished(restored.stop);
  const [owner, staff] = [await restored.signIn(facts.signIn), await restored.staff()];
  const printed = async (id) => pdfText(await restored.guest.get(`/certificates/${id}/pdf`));

  const released = await restored.guest.get(`/certificates/${facts.certificateId}`);
  expect(released).toMatchObject({ status: 'VALID', jws: facts.jws });
  expect(released).not.toHaveProperty('checks');
  expect(await printed(facts.certificateId)).toContain('they were not part of it');
  expect(await staff.get(`/console/submissions/${facts.submissionId}`)).toMatchObject({
    requirements: null,
    interfaceVersions: ['v5'],
    screenshots: [],
    unmet: [],
    disagreements: [],
  });

  await staff.post(`/console/baselines/${facts.statusId}/revoke`, { message: 'Send the signed protocol.' });
  const body = new FormData();
  body.append('file', new Blob([PDF]), 'signed.pdf');
  body.append('statusId', facts.statusId);
  await owner.call('POST', '/baseline/status/upload', { body });
  expect((await certify(facts.statusId, undefined, staff)).status).toBe(200);
  const { certificateId } = await owner.get('/baseline/status/one', { id: facts.statusId });
  expect(payloadOf(await restored.guest.get(`/certificates/${certificateId}`))).toMatchObject({
    interfaceVersions: ['v5'],
    checks: [],
  });
  expect(await printed(certificateId)).toContain('they were not part of it');
});
