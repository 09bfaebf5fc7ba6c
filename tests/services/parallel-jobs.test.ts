import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pipelineFolder } from '../support/pipeline-job.ts';
import { demoSoapClient } from '../support/soap-client.ts';
import { HOUR, MINUTE, useOwnPortal } from '../support/test-portal.ts';

const portal = useOwnPortal({ RATE_LIMITS: 'on' });
const SET = { testCaseName: 'A set', productName: 'Till', productVersion: '1' };
const NEW_PASSWORD = 'Changed-pass-2';
const CALM = { first: 'SUCCESS', second: 'SUCCESS', bulk: 'SUCCESS' };
const always = (code) => ({ first: code, second: code, bulk: code });
const fault = (name, more) => ['', { fault: name, calls: 1, ...more }];

/** `sees` is what differs from a calm run. `marked` is the condition that the log shows on the job's calls. */
const JOBS = {
  throttled: { condition: fault('THROTTLED'), sees: { first: 'TE_TX_03' }, marked: 'THROTTLED' },
  outage: { condition: fault('OUTAGE', { calls: 1000 }), sees: always('TE_REQ_01'), marked: 'OUTAGE', fails: true },
  delay: { condition: fault('DELAY', { delayMs: 1500 }), marked: 'DELAY', waits: 1500 },
  lost: { condition: fault('LOST_REPLY'), sees: { first: 'ECONNRESET' }, marked: 'LOST_REPLY' },
  answer: {
    condition: fault('ANSWER', { returnCode: 'NMVS_TE_REQ_04' }),
    sees: { first: 'TE_REQ_04' },
    marked: 'ANSWER',
  },
  slow: {
    condition: ['/slow-bulks', { delayMs: HOUR }],
    sees: { bulk: 'FE_TX_02' },
    marked: 'SLOW_BULK',
    waitsForBulk: true,
  },
  password: {
    condition: ['/password', { stage: 'EXPIRED' }],
    sees: always('FE_AU_11'),
    marked: 'PASSWORD',
    fails: true,
  },
  terms: { condition: ['/terms', { stage: 'OVERDUE' }], sees: always('FE_AU_23'), marked: 'TERMS', fails: true },
  certificate: { condition: ['/certificate', {}], sees: always('FE_PKI_01'), marked: 'CERTIFICATE', fails: true },
  change: { changesPassword: true },
  calm: {},
};

async function probe(soap, packs, { waitsForBulk }) {
  const verify = () =>
    soap.send('G110', packs[0]).then(
      ({ code }) => code,
      ({ code }) => code,
    );
  const [first, second] = [await verify(), await verify()];
  const { code, trxId } = await soap.send('G115', packs);
  if (code !== 'SUCCESS') return { first, second, bulk: code };
  return { first, second, bulk: (await (waitsForBulk ? soap.send('G188', trxId) : soap.result('G188', trxId))).code };
}

test('eleven jobs in one folder each see only their own fault, and the undisturbed ones pass', async () => {
  const { supplier, api, folder, command, node, readJson, furtherUsers } = await pipelineFolder(portal);
  // A colleague has not downloaded this set.
  await supplier.post('/std-test-package/create', SET);
  const inAll = (jobs, work) => Promise.all(jobs.map(work));

  const jobs = await inAll(Object.entries(JOBS), async ([name, job]) => {
    const [plan, file] = [`${name}-plan.json`, `user.${name}`];
    const started = await command('practice', '--for', 'pharmacy,wholesaler', '--out', plan, '--user', file);
    expect(started).toMatchObject({ code: 0, stderr: '' });
    const settings = readJson(file);
    return { ...job, name, plan, file, id: started.stdout.trim(), settings, userId: settings.sandbox.userId };
  });
  const sets = await inAll(jobs, () => api.post('/std-test-package/create', { ...SET, packCount: 1500 }));

  // Every condition is on before any job calls.
  await inAll(jobs, async ({ condition, changesPassword, userId, settings, file }) => {
    if (condition) await api.put(`/sandbox/conditions${condition[0]}`, { ...condition[1], userId });
    if (!changesPassword) return;
    const changed = await demoSoapClient(settings).send('G445', [settings.sandbox.password, NEW_PASSWORD]);
    expect(changed.code).toBe('SUCCESS');
    settings.sandbox.password = NEW_PASSWORD;
    writeFileSync(join(folder, file), JSON.stringify(settings));
  });

  await inAll(jobs, async (job, index) => {
    const { name, id, plan, file, userId, settings } = job;
    const { packs } = await api.get(`/std-test-package/download/${sets[index].id}`, undefined, { format: 'json' });
    const active = packs.filter(({ scenario }) => scenario === 'ACTIVE').slice(0, 3);
    const before = Date.now();
    expect(await probe(demoSoapClient(settings), active, job), name).toEqual({ ...CALM, ...job.sees });
    expect(Date.now() - before, name).toBeGreaterThanOrEqual(job.waits ?? 0);
    const calls = await supplier.log({ userId, bodies: false });
    expect([...new Set(calls.flatMap(({ conditions = [] }) => conditions))], name).toEqual(
      job.marked ? [job.marked] : [],
    );
    if (job.waitsForBulk) return;
    await node('play-plan.mjs', plan, file);
    expect((await command('check', id)).code, name).toBe(job.fails ? 1 : 0);
  });
  const colleague = await supplier.soap.send('G482');
  expect([colleague.code, colleague.notifications]).toEqual(['SUCCESS', []]);

  await inAll(jobs, ({ file }) => command('delete-user', file));
  expect([await furtherUsers(), readdirSync(folder).filter((name) => name.startsWith('user'))]).toEqual([[], []]);
});

test('no limit refuses ten jobs every ten minutes, even if they never delete their users', async () => {
  const { api } = await pipelineFolder(portal);
  async function job() {
    await portal.guest.get('/pipeline-tools/play-plan.mjs');
    await api.post('/baseline/package/create', { ...SET, endCustomers: ['PHARMACY'], practice: true });
    await api.post('/sandbox/users', { name: 'A job', ttlMinutes: 120 });
    await api.post('/std-test-package/create', { ...SET, packCount: 1 });
  }
  // This makes more users than a company can have at a time.
  for (let round = 0; round < 21; round += 1) {
    portal.advance(10 * MINUTE);
    await Promise.all(Array.from({ length: 10 }, job));
  }
  expect(await api.get('/sandbox/users')).toHaveLength(1 + 120);
});
