import { describe, expect, test } from 'vitest';
import { startBaseline } from '../../support/baseline.ts';
import { certificateIn, newTanOf } from '../../support/certificates.ts';
import { factIn } from '../../support/portal-client.ts';
import { publishedSchema } from '../../support/published-schema.ts';
import { useSharedPortal } from '../../support/test-portal.ts';

const portal = useSharedPortal();
const NEW_PASSWORD = 'Another-password-1';
const pause = (seconds = 1) => portal.advance(seconds * 1000);

async function startRun(supplier, check, changes) {
  const run = await startBaseline(supplier, { practice: true, checks: [check], ...changes });
  const grade = async () => (await run.grading()).checks.find((graded) => graded.check === check);
  return {
    ...run,
    grade,
    verdicts: async () => (await grade()).steps.map(({ verdict }) => verdict).join(' '),
    packs: async () => (await run.download()).checks.RECOVERY.steps.map(({ packs }) => packs),
    renew: () => supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: check }),
    start: (userId = supplier.soap.settings.userId) =>
      supplier.call('POST', '/baseline/package/start-credentials', { body: { packageId: run.id, userId } }),
    log: async () =>
      (
        await supplier.get('/baseline/package/result', { packageId: run.id, sandbox: '1', limit: 100 })
      ).docs.toReversed(),
  };
}

/** Waits until the bulk is decided, without a call that the check would count. */
async function sendBulk({ soap, get }, operation, packs) {
  const { trxId } = await soap.send(operation, packs);
  await expect.poll(async () => (await get(`/sandbox/transactions/${trxId}`)).bulk.processed).toBe(packs.length);
  return trxId;
}

describe('RECOVERY', () => {
  test('a patient wholesaler passes every step, and a second bulk then fails R4', async () => {
    const supplier = await portal.connectedSupplier();
    const { soap } = supplier;
    const run = await startRun(supplier, 'RECOVERY', { endCustomers: ['WHOLESALER'] });
    const [[outage], [lost], [foreign], slow, otherMarket] = await run.packs();
    const answers = [];
    for (const pack of [outage, outage, outage, foreign, foreign]) {
      answers.push(await soap.send('G120', pack));
      pause();
    }
    expect(answers.map(({ code }) => code)).toEqual(['TE_REQ_01', 'TE_REQ_01', 'SUCCESS', 'TE_REQ_04', 'SUCCESS']);
    const problemIn = await publishedSchema(portal, 'v5');
    expect([problemIn(answers[0].xml), problemIn(answers[3].xml)]).toEqual([undefined, undefined]);
    await expect(soap.send('G120', lost)).rejects.toThrow('socket hang up');
    pause();
    expect(await soap.send('G120', lost)).toMatchObject({ code: 'NC_PCK_23', alert: false });

    const slowTicket = await sendBulk(supplier, 'G115', slow);
    await supplier.call('DELETE', '/sandbox/conditions');
    pause();
    expect((await soap.send('G188', slowTicket)).code).toBe('FE_TX_02');
    const ticket = await sendBulk(supplier, 'G115', otherMarket);
    pause();
    expect((await soap.send('G188', ticket)).packs).toMatchObject([{ code: 'NC_PC_01' }]);
    expect(await run.verdicts()).toBe('PASSED PASSED PASSED NOT_RUN NOT_RUN');
    pause(8);
    expect((await soap.send('G188', slowTicket)).code).toBe('SUCCESS');
    await soap.send('G110', otherMarket[0]);
    const { verdict, steps } = await run.grade();
    expect([verdict, steps.map(({ nmvsTrxIds }) => nmvsTrxIds.length)]).toEqual(['PASSED', [3, 2, 2, 3, 3]]);
    expect((await run.log()).flatMap(({ conditions = [] }) => conditions).join(' ')).toBe(
      'OUTAGE OUTAGE HUB LOST_REPLY SLOW_BULK SLOW_BULK',
    );

    await soap.send('G115', slow);
    expect(await run.verdicts()).toBe('PASSED PASSED PASSED FAILED PASSED');
    await run.renew();
    expect(await run.grade()).toMatchObject({ verdict: 'INCOMPLETE', attempts: 2 });
    expect((await soap.send('G120', (await run.packs())[0][0])).code).toBe('TE_REQ_01');
  });

  test('a fault counts calls, reaches only its own item, and leaves conditions alone', async () => {
    const supplier = await portal.connectedSupplier();
    const { soap } = supplier;
    const run = await startRun(supplier, 'RECOVERY');
    const [[outage], , [foreign], slow] = await run.packs();
    const item = (pack, operation = 'G120') => ({ ...pack, operation });
    await supplier.put('/sandbox/conditions', { fault: 'ANSWER', returnCode: 'SUCCESS', calls: 1 });
    expect((await soap.send('G120', outage)).code).toBe('SUCCESS');
    pause();
    expect((await soap.send('G120', outage, { password: 'Wrong-password-1' })).code).toBe('FE_AU_01');
    const ordinary = run.steps[0].packs[0];
    const queue = [item(outage, 'G110'), item(outage), item(foreign), item(ordinary, 'G110')];
    const codes = [];
    for (let round = 0; round < 2; round += 1) {
      pause();
      codes.push((await soap.bulk('G195', queue)).packs.map(({ code }) => code).join(' '));
    }
    expect(codes).toEqual(['TE_REQ_01 TE_REQ_01 TE_REQ_04 SUCCESS', 'TE_REQ_01 TE_REQ_01 SUCCESS SUCCESS']);
    pause();
    await soap.bulk('G195', [item(outage)]);

    const ticket = await sendBulk(supplier, 'G195', [...Array(30).fill(item(ordinary, 'G110')), ...slow]);
    pause();
    expect((await soap.send('G196', ticket)).code).toBe('FE_TX_02');
    pause(9);
    await soap.send('G196', ticket);
    expect(await run.verdicts()).toBe('PASSED NOT_RUN PASSED PASSED');
  });

  test('calls that arrive together meet the fault exactly twice, and fail the step', async () => {
    const supplier = await portal.connectedSupplier();
    const run = await startRun(supplier, 'RECOVERY');
    const [[outage]] = await run.packs();
    const answers = await supplier.soap.sendEach('G110', Array(8).fill(outage));
    expect(answers.filter(({ code }) => code === 'TE_REQ_01')).toHaveLength(2);
    expect((await run.grade()).steps[0]).toMatchObject({ verdict: 'FAILED', actual: expect.stringMatching(/apart/) });
  });
});

describe('CREDENTIALS', () => {
  const conditionsOf = async (supplier) => {
    const { password, terms, certificateRenewable } = await supplier.get('/sandbox/conditions');
    return [password && 'password', terms && 'terms', certificateRenewable && 'certificate'].filter(Boolean);
  };
  const changePassword = (soap) => soap.send('G445', [soap.settings.password, NEW_PASSWORD]);
  const acceptTerms = async (soap) => soap.send('G483', (await soap.send('G482')).xml.match(/<ns1:Version>(\d+)/)[1]);

  test('two runs on one user pass together, and their logs get only the calls that matter', async () => {
    const supplier = await portal.connectedSupplier();
    const runs = [await startRun(supplier, 'CREDENTIALS'), await startRun(supplier, 'CREDENTIALS')];
    for (const run of runs) await run.start();
    expect((await supplier.soap.send('G101', [])).notifications).toEqual(['AU_02', 'PMS_01']);
    await acceptTerms(supplier.soap);
    const renewed = certificateIn(await supplier.soap.send('G615'), supplier.soap);
    await changePassword(supplier.soap);
    await supplier.soap.send('G101', []);
    expect(await runs[0].verdicts()).toBe('FAILED PASSED NOT_RUN');
    const soap = renewed.with({ password: NEW_PASSWORD });
    expect(await soap.send('G101', [])).toMatchObject({ code: 'SUCCESS', notifications: [] });
    await soap.send('G482');
    for (const run of runs) {
      expect(await run.verdicts()).toBe('PASSED PASSED PASSED');
      expect((await run.log()).map((call) => call.businessProcessId).join(' ')).toBe('G482 G483 G615 G445 G101 G101');
    }

    await runs[0].start();
    await soap.send('G101', []);
    expect([await runs[0].verdicts(), (await runs[0].grade()).attempts]).toEqual(['NOT_RUN NOT_RUN NOT_RUN', 2]);
  });

  test('a password or a certificate from the portal passes nothing', async () => {
    const supplier = await portal.connectedSupplier();
    const run = await startRun(supplier, 'CREDENTIALS');
    await run.start();
    await supplier.soap.send('G615');
    await changePassword(supplier.soap);
    await supplier.post('/user/sandbox/new-password', { currentPassword: supplier.password });
    const password = factIn(await portal.mail(supplier.email, /credentials/), 'Initial password');
    const body = { userId: supplier.soap.settings.userId, password, tan: await newTanOf(portal, supplier) };
    const { certificatePem: cert, keyPem: key } = await supplier.post('/pki/certificate', body);
    expect((await supplier.soap.with({ password, cert, key }).send('G101', [])).code).toBe('SUCCESS');
    expect(await run.verdicts()).toBe('NOT_RUN NOT_RUN NOT_RUN');
  });

  test('the user gets its credentials back when no run needs them any more', async () => {
    const supplier = await portal.connectedSupplier();
    const practice = await startRun(supplier, 'CREDENTIALS');
    const baseline = await startRun(supplier, 'CREDENTIALS', { practice: false, checks: undefined });
    await practice.start();
    await baseline.start();
    await practice.renew();
    expect(await conditionsOf(supplier)).toEqual(['password', 'terms', 'certificate']);
    await supplier.call('DELETE', `/baseline/status/${baseline.statusId}`);
    expect(await conditionsOf(supplier)).toEqual([]);

    await practice.start();
    const { userId } = await supplier.post('/sandbox/users', { name: 'Other' });
    await practice.start(userId);
    expect(await conditionsOf(supplier)).toEqual([]);
    await supplier.call('DELETE', `/sandbox/users/${userId}`);
    expect((await practice.start(userId)).status).toBe(404);
    expect((await practice.start()).status).toBeLessThan(300);
  });

  test('it is refused for a foreign or locked user, and for a run without the check', async () => {
    const [supplier, other] = [await portal.connectedSupplier(), await portal.connectedSupplier()];
    const run = await startRun(supplier, 'CREDENTIALS');
    expect((await run.start(other.soap.settings.userId)).status).toBe(404);
    expect((await (await startRun(supplier, 'RECOVERY')).start()).status).toBe(409);
    for (let count = 0; count < 4; count += 1)
      await supplier.soap.send('G482', undefined, { password: 'Wrong-password-1' });
    expect((await run.start()).status).toBe(409);
    expect([await conditionsOf(supplier), await conditionsOf(other)]).toEqual([[], []]);
  });
});
