import { createHash, createPublicKey, randomBytes, verify } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { DOCX, ODT, PDF, startBaseline, ZIP } from '../support/baseline.ts';
import { passAnswers } from '../support/checks.ts';
import { product } from '../support/portal-client.ts';
import { labelOfScan } from '../support/read-label.ts';
import { pdfText, scanPdf } from '../support/read-pdf.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
let supplier;
let reviewer;

beforeAll(async () => {
  supplier = await portal.connectedSupplier({
    companyName: 'Żółć Ελληνικά Аптека',
    software: ['be', 'pt', 'at'].map(product),
  });
  reviewer = await portal.staff('reviewer');
});

const inCountry = async (selectedCountry) => ({
  ...portal.as((await supplier.get('/user/auth/token', { selectedCountry })).token),
  soap: supplier.soap,
});
const decide = (run, body, who = reviewer) => who.call('POST', `/console/baselines/${run.statusId}/decision`, { body });
const submitOnline = (body, who = supplier) => who.call('POST', '/baseline/protocol/create', { body });

async function passedRun(who = supplier, changes = {}) {
  const run = await startBaseline(who, changes);
  await run.play();
  await passAnswers(who, run);
  return run;
}

describe('a baseline’s set', () => {
  test('must be downloaded before the next; a new set for the same version keeps the status item and restarts grading', async () => {
    const run = await startBaseline(supplier);
    await run.play(run.steps.slice(0, 1));
    expect((await run.gradeOf(run.steps[0])).verdict).toBe('PASSED');
    const create = () => supplier.call('POST', '/baseline/package/create', { body: run.form });
    const { body: second } = await create();
    expect(await run.status()).toMatchObject({
      baselineTestPackage: { id: second.id },
      grading: { verdict: 'INCOMPLETE' },
      certificationStatus: 'IN_PROGRESS',
    });
    expect((await run.status()).grading.cases[0].steps[0].verdict).toBe('NOT_RUN');
    expect((await create()).body.message).toMatch(/^Download the current pack first/);
    expect((await startBaseline(supplier, { practice: true })).statusId).toBeUndefined();
    expect((await supplier.get(`/baseline/package/download/${second.id}`)).toString()).toMatch(
      /^Test case,Step,Operation,Attempt,.*\r\nG110,T1,G110,first,ACTIVE,GTIN/,
    );
    await run.upload();
    expect((await create()).body).toMatchObject({ statusCode: 409, message: expect.stringContaining('is in review') });
    expect(
      (
        await supplier.call('POST', '/baseline/package/renew-case', {
          body: { packageId: second.id, testCase: 'G110' },
        })
      ).status,
    ).toBe(409);
  });

  test('has its ten newest calls in the status item, without their XML', async () => {
    const run = await startBaseline(supplier);
    expect((await run.status()).results).toEqual([]);
    await run.play();
    const log = await supplier.get('/baseline/package/result', { packageId: run.id });
    const { results } = await run.status();
    expect(results).toHaveLength(10);
    expect(results.map(({ nmvsTrxId }) => nmvsTrxId)).toEqual(log.docs.map(({ nmvsTrxId }) => nmvsTrxId));
    expect(results[0]).not.toHaveProperty('inputData');
  });

  test('is refused for Austria, with the reason', async () => {
    await expect(startBaseline(await inCountry('at'))).rejects.toThrow('Austria does not take part');
  });

  test('as PDF is a test book, with every step’s instruction and codes', async () => {
    const run = await startBaseline(supplier);
    const book = await supplier.get(`/baseline/package/download/${run.id}`, undefined, { format: 'pdf' });
    const [text, codes, { checks }] = [await pdfText(book), await scanPdf(book), await run.download()];
    expect(text.match(/RECOVERY R4: G120 Dispense/g)).toHaveLength(3);
    for (const together of [/T1: G195.*G195 T1: /, /Check ANSWERS.*A12, shown/, /Check LABELS.*LABELS L8/])
      expect(text.match(together)[0]).not.toMatch(/Page \d/);
    const ofLabelsCheck = codes.filter((code) => checks.LABELS.scans.includes(code.text));
    expect(ofLabelsCheck.map((code) => code.text).sort()).toEqual(checks.LABELS.scans.toSorted());
    expect(ofLabelsCheck.map((code) => code.symbologyIdentifier).sort()).toEqual([']d1', ...Array(7).fill(']d2')]);
    const scanned = codes.filter((code) => !ofLabelsCheck.includes(code)).map(labelOfScan);
    for (const { serialNumber } of [...checks.ANSWERS.packs, ...checks.RECOVERY.steps.flatMap(({ packs }) => packs)])
      expect(scanned).toContainEqual(expect.objectContaining({ serialNumber }));
    for (const { instruction, expected, packs } of run.steps) {
      expect(text).toContain(`${instruction} Expected result: ${expected}.`);
      for (const { productCode, batchId, expiryDate, serialNumber } of packs)
        expect(scanned).toContainEqual({ scheme: 'GTIN', productCode, batchId, expiryDate, serialNumber });
    }
  });
});

describe('an upload', () => {
  test('is judged by its content, and refused with the reason', async () => {
    const run = await startBaseline(supplier);
    const refusal = async (content) => (await run.upload(content)).body.fields?.file;
    expect(await refusal('')).toBe('The file is empty.');
    expect(await refusal('<!doctype html><html><script>alert(1)</script></html>')).toMatch(
      /is not a document. Allowed: PDF, DOCX or ODT/,
    );
    expect(await refusal(ZIP)).toContain('of type ZIP');
    expect(await refusal(Buffer.concat([PDF, Buffer.alloc(20 * 1024 * 1024)]))).toBe('The file is larger than 20 MB.');
    expect(await run.status()).toMatchObject({ protocolUploadCount: 0, certificationStatus: 'IN_PROGRESS' });
    expect((await supplier.call('POST', '/baseline/status/upload', { body: {} })).status).toBe(415);
  });

  test('can be repeated, keeps any name as text, and without a scanner is never labelled clean', async () => {
    const run = await startBaseline(supplier);
    // Large enough to be stored in several parts.
    const content = Buffer.concat([PDF, randomBytes(1_200_000)]);
    for (const [extension, document] of Object.entries({ docx: DOCX, odt: ODT }))
      expect((await run.upload(document, 'named.txt')).body.lastProtocolFilename).toBe(`named.txt.${extension}`);
    const name = "../Prüfung <b>'ζ' =1+1; 100%.pdf";
    const { body } = await run.upload(content, name);
    expect(body).toMatchObject({
      protocolUploadCount: 3,
      lastProtocolFilename: name,
      certificationStatus: 'CERTIFICATION_REQUESTED',
    });
    expect(body.submissions[0].scanLabels).toEqual({ 'Malware Scanning scan result': 'Not scanned' });
    const download = await fetch(`${body.testProtocolUri}?token=${supplier.downloadToken}`);
    expect(download.headers.get('content-disposition')).toMatch(/^attachment/);
    expect(Buffer.from(await download.arrayBuffer()).equals(content)).toBe(true);
  });
});

describe('the online protocol', () => {
  test('of a passed run needs only two typed values, is submitted once, and renders Latin, Greek and Cyrillic text', async () => {
    const run = await passedRun();
    const { protocol } = await supplier.get('/baseline/protocol/draft', { id: run.statusId });
    expect(Object.keys((await submitOnline({ ...protocol, statusId: run.statusId })).body.fields)).toEqual([
      'testInfo.plannedMarketIntroduction',
      'contact.role',
    ]);
    expect(protocol.appendix[1].serialNumbers).toContain(run.step('G120', 'T3').packs[0].serialNumber);
    const complete = await run.protocol();
    expect((await submitOnline({ ...complete, results: complete.results.slice(1) })).body.fields.results).toContain(
      'G110',
    );
    expect((await submitOnline({ ...complete, statusId: 'nonsense' })).body).toEqual({
      statusCode: 404,
      message: 'Invalid test id',
    });
    expect(
      (await Promise.all([submitOnline(complete), submitOnline(complete)])).map(({ status }) => status).sort(),
    ).toEqual([201, 409]);
    await decide(run, { status: 'CERTIFIED', approval: { title: 'Head of testing' } });
    const text = await pdfText(
      await supplier.get(`/baseline/submissions/${(await run.status()).submissions[0].id}/protocol`),
    );
    for (const expected of [
      'Żółć Ελληνικά Аптека',
      'version 5.0 of 14/01/2019',
      'March 2027',
      'Print name Sample Reviewer',
      'Head of testing',
      '9. Submit',
    ])
      expect(text).toContain(expected);
    expect(
      await pdfText(await supplier.get(`/sws-docs/files/${(await supplier.get('/sws-docs/baseline')).at(-1).id}`)),
    ).toContain('G185 Bulk stolen (wholesaler)');
  });

  test('shows the reviewer where tester and log disagree', async () => {
    const run = await startBaseline(supplier);
    await run.play(run.steps.slice(1));
    await supplier.soap.send('G120', run.steps[0].packs[0], { softwareVersion: '0.9' });
    const protocol = await run.protocol();
    expect(protocol.results.map(({ result }) => result)).toEqual(['fail', 'pass', 'pass', 'pass', 'pass']);
    protocol.results[0].result = 'pass';
    const { submissions } = (await submitOnline(protocol)).body;
    expect((await reviewer.get(`/console/submissions/${submissions[0].id}`)).disagreements).toEqual([
      'G110: the tester marked it as passed, and the log’s verdict is failed.',
      `The application is for version ${run.form.productVersion}, but the calls reported software version 0.9.`,
    ]);
  });

  test('needs chapter 8 for Portugal, where a run that passed in Belgium can be reused', async () => {
    const run = await startBaseline(supplier);
    const reuse = (country) =>
      supplier.call('POST', '/baseline/status/reuse', { body: { statusId: run.statusId, country } });
    expect((await reuse('pt')).status).toBe(409);
    await run.play();
    expect([(await reuse('nl')).status, (await reuse('at')).status]).toEqual([400, 409]);
    const { id } = (await reuse('pt')).body;
    expect(await (await inCountry('pt')).get('/baseline/status/4user')).toMatchObject([
      { id, country: 'pt', grading: { verdict: 'PASSED' } },
    ]);
    const protocol = { ...(await run.protocol()), statusId: id };
    expect((await submitOnline({ ...protocol, appendix: [] })).body.fields.appendix).toContain(
      'Portugal requires chapter 8',
    );
    expect((await submitOnline(protocol)).body.fields).toHaveProperty(['appendix.4.hardware']);
    expect(
      (
        await submitOnline({
          ...protocol,
          appendix: protocol.appendix.map((entry) => ({ ...entry, hardware: 'A till', setupProcedure: 'Installed' })),
        })
      ).status,
    ).toBe(201);
  });
});

describe('the review', () => {
  test('sees the frozen submission; a denial needs a message, is final for that submission, and stays in the history', async () => {
    const run = await startBaseline(supplier);
    const [first] = (await run.upload()).body.submissions;
    const evidence = () => reviewer.get(`/console/submissions/${first.id}/evidence`);
    const frozen = await evidence();
    await run.play();
    expect([await evidence(), (await run.status()).grading.verdict]).toEqual([frozen, 'INCOMPLETE']);
    await expect
      .poll(async () =>
        (await portal.mails(portal.demo.reviewer.email, /baseline test/)).some(({ text }) =>
          text.includes(run.statusId),
        ),
      )
      .toBe(true);
    for (const status of ['CERTIFIED', 'CERTIFICATION_DENIED'])
      expect((await decide(run, { status })).body.fields).toHaveProperty('message');
    await decide(run, { status: 'CERTIFICATION_DENIED', message: 'Run the tests first.' });
    expect(
      (await portal.mail(supplier.email, new RegExp(`${run.form.productVersion} was not approved`))).text,
    ).toContain('> Run the tests first.');
    expect((await decide(run, { status: 'CERTIFIED', message: 'On second thoughts.' })).status).toBe(409);
    await run.upload();
    expect((await decide(run, { status: 'CERTIFIED', submissionId: first.id })).status).toBe(409);
    const { submissions } = await reviewer.get(`/console/baselines/${run.statusId}`);
    expect(submissions).toMatchObject([
      { grading: { verdict: 'PASSED' }, decisions: [] },
      { grading: { verdict: 'INCOMPLETE' }, decisions: [{ outcome: 'DENIED' }] },
    ]);
  });

  test('by two reviewers at once makes one certificate, which verifies, is listed by consent, and can be revoked', async () => {
    const run = await passedRun();
    await run.upload();
    const admin = await portal.staff();
    expect(
      (await Promise.all([decide(run, { status: 'CERTIFIED' }), decide(run, { status: 'CERTIFIED' }, admin)]))
        .map(({ status }) => status)
        .sort(),
    ).toEqual([200, 409]);
    const { certificateId, endpoints, submissions } = await run.status();
    expect(endpoints).toEqual({ iqe: 'https://iqe.be.nmvs.example', production: 'https://production.be.nmvs.example' });
    expect((await portal.mail(supplier.email, new RegExp(`${run.form.productVersion} is certified`))).text).toContain(
      `Production: ${endpoints.production}`,
    );
    expect((await run.upload()).status).toBe(409);

    const { status, jws } = await portal.guest.get(`/certificates/${certificateId}`);
    const [header, payload, signature] = jws.split('.');
    const decode = (part) => JSON.parse(Buffer.from(part, 'base64url'));
    const key = (await (await fetch(`${portal.url}/.well-known/jwks.json`)).json()).keys.find(
      ({ kid }) => kid === decode(header).kid,
    );
    expect([status, key.crv, key.d]).toEqual(['VALID', 'Ed25519', undefined]);
    expect(
      verify(
        null,
        Buffer.from(`${header}.${payload}`),
        createPublicKey({ key, format: 'jwk' }),
        Buffer.from(signature, 'base64url'),
      ),
    ).toBe(true);
    const evidence = await supplier.call('GET', `/baseline/submissions/${submissions[0].id}/evidence`);
    expect(decode(payload)).toMatchObject({
      jti: certificateId,
      country: 'be',
      demo: true,
      interfaceVersions: ['v5'],
      checks: [
        { check: 'ANSWERS', verdict: 'PASSED' },
        { check: 'LABELS', verdict: 'INCOMPLETE' },
        { check: 'RECOVERY', verdict: 'INCOMPLETE' },
        { check: 'CREDENTIALS', verdict: 'INCOMPLETE' },
      ],
      testCases: ['G110', 'G120', 'G130', 'G150', 'G195'],
      evidenceSha256: createHash('sha256').update(evidence.bytes).digest('hex'),
    });
    expect(JSON.stringify(decode(payload))).not.toMatch(/Ada|@|Reviewer/);
    expect(evidence.body.calls).toHaveLength(22 + 12);
    expect(evidence.bytes.toString()).not.toContain(supplier.soap.settings.password);
    expect(
      (await scanPdf(await portal.guest.get(`/certificates/${certificateId}/pdf`))).map(({ text }) => text),
    ).toEqual([`${portal.url}/certificates/${certificateId}`]);

    const listed = async () =>
      (await portal.guest.get('/certificates')).docs.map(({ id }) => id).filter((id) => id === certificateId);
    expect(await listed()).toEqual([]);
    await supplier.put(`/certificates/${certificateId}/listed`, { listed: true });
    expect(await listed()).toEqual([certificateId]);
    expect(
      (await reviewer.call('POST', `/console/baselines/${run.statusId}/revoke`, { body: { message: ' ' } })).status,
    ).toBe(400);
    await reviewer.post(`/console/baselines/${run.statusId}/revoke`, { message: 'Another version was sold.' });
    expect([(await portal.guest.get(`/certificates/${certificateId}`)).status, await listed()]).toEqual([
      'REVOKED',
      [],
    ]);
    expect(await run.status()).not.toHaveProperty('endpoints');
  });
});
