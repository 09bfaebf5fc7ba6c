import { EventEmitter, once } from 'node:events';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { defineJob, handle, PermanentJobError, recurring } from '../../src/server/platform/jobs/job.ts';
import { JobRunner } from '../../src/server/platform/jobs/job-runner.ts';
import { CommitUnknownError } from '../../src/server/platform/transact.ts';
import { openLiveSocket } from '../support/live-socket.ts';
import { ON_POSTGRES } from '../support/storage.ts';
import { DAY, HOUR, MINUTE, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const rows = (query) => portal.rows(query);
const jobsNamed = ({ name }) => rows(sql`select * from jobs where name = ${name}`);

async function runJobs(onTestFinished, ...handlers) {
  const runner = new JobRunner(portal.platform, handlers);
  await runner.start();
  onTestFinished(() => runner.stop());
}

test('a change, its audit row, its job and its event commit together or not at all', async () => {
  const kind = defineJob('atomic');
  const heard = [];
  portal.platform.live.subscribe('someone', (topics) =>
    heard.push(...topics.filter((topic) => ['log', 'packs'].includes(topic))),
  );
  const attempt = (topic, fails) =>
    portal.platform.transact(async ({ tx, enqueue, publish, audit }) => {
      await tx.execute(sql`insert into settings values (${`atomic ${topic}`}, '{}')`);
      enqueue(kind, { secret: 'in the payload' });
      audit('test', 'atomic', topic);
      publish('someone', topic);
      if (fails) throw new Error('No.');
    });
  await expect(attempt('log', true)).rejects.toThrow('No.');
  await attempt('packs', false);
  await expect.poll(() => heard).toEqual(['packs']);
  expect(await rows(sql`select name from settings where name like 'atomic%'`)).toEqual([{ name: 'atomic packs' }]);
  expect(await rows(sql`select subject from audit_trail where action = 'atomic'`)).toEqual([{ subject: 'packs' }]);
  const jobs = await jobsNamed(kind);
  expect(jobs).toHaveLength(1);
  expect(Buffer.from(jobs[0].sealed_payload).includes('in the payload')).toBe(false);
});

test.each([
  ['the database refuses', sql`insert into settings values ('last', ${'not JSON'})`],
  ['cannot be sent', sql`insert into settings values ('last', ${{ unwritable: 1n }})`],
])(
  'a last change that %s rolls back the earlier changes, and is not reported as an unknown commit',
  async (name, change) => {
    const attempt = (last) =>
      portal.platform.transact(async ({ tx, writeLast }) => {
        await tx.execute(sql`insert into settings values (${name}, '{}')`);
        writeLast(last);
      });
    const stored = () => rows(sql`select value from settings where name = ${name}`);
    const failure = await attempt(change).catch((error) => error);
    expect(failure).toBeInstanceOf(Error);
    expect(failure).not.toBeInstanceOf(CommitUnknownError);
    expect(await stored()).toEqual([]);
    await attempt(sql`insert into settings values (${`after ${name}`}, '{}')`);
    expect(await stored()).toEqual([{ value: {} }]);
  },
);

test.for([
  ['a query', () => rows(sql`select 1`)],
  ['a second transaction', () => portal.platform.transact(async () => {})],
])('%s on the outer handle throws inside a transaction, and rolls it back', async ([name, useOuterHandle]) => {
  const failure = await portal.platform
    .transact(async ({ tx }) => {
      await tx.execute(sql`insert into settings values (${name}, '{}')`);
      await useOuterHandle();
    })
    .catch((error) => error);
  expect((failure.cause ?? failure).message).toContain('outer database handle was used inside a transaction');
  expect(await rows(sql`select name from settings where name = ${name}`)).toEqual([]);
});

test('work that a transaction starts may use the outer handle after the transaction has ended', async () => {
  const ended = new EventEmitter();
  let later: Promise<unknown>;
  await portal.platform.transact(async () => {
    later = once(ended, 'ended').then(() => rows(sql`select 1 as one`));
  });
  ended.emit('ended');
  expect(await later).toEqual([{ one: 1 }]);
});

describe('a job', () => {
  test('runs once although two runners compete, and is then deleted', async ({ onTestFinished }) => {
    const kind = defineJob('competed');
    const done = [];
    const handler = handle(kind, async (number) => void done.push(number));
    await runJobs(onTestFinished, handler);
    await runJobs(onTestFinished, handler);
    const numbers = Array.from({ length: 40 }, (_, number) => number);
    await portal.platform.transact(async ({ enqueue }) => numbers.map((number) => enqueue(kind, number)));
    await expect.poll(() => jobsNamed(kind)).toEqual([]);
    expect(done.sort((a, b) => a - b)).toEqual(numbers);
  });

  test('is tried again after a failure, unless the failure is permanent', async ({ onTestFinished }) => {
    const kind = defineJob('failing');
    const attempts = { passing: 0, hopeless: 0 };
    await runJobs(
      onTestFinished,
      handle(kind, async (how) => {
        if (++attempts[how] === 1) throw how === 'hopeless' ? new PermanentJobError('Never.') : new Error('Not now.');
      }),
    );
    await portal.platform.transact(async ({ enqueue }) => Object.keys(attempts).map((how) => enqueue(kind, how)));
    await expect.poll(async () => (await jobsNamed(kind)).map((job) => job.attempts)).toEqual([1, 1]);
    portal.advance(MINUTE);
    await expect.poll(() => jobsNamed(kind)).toMatchObject([{ last_error: 'Never.', failed_at: expect.anything() }]);
    expect(attempts).toEqual({ passing: 2, hopeless: 1 });
  });

  test('that was scheduled or claimed while a clock was ahead runs now', async ({ onTestFinished }) => {
    let runs = 0;
    const sweep = recurring('ahead', HOUR, async () => runs++);
    portal.advance(365 * DAY);
    await runJobs(onTestFinished, sweep);
    await expect.poll(() => jobsNamed(sweep.kind).then(([job]) => runs === 1 && job.leased_until)).toBe(null);
    await rows(sql`update jobs set leased_until = now() + interval '1 year' where name = 'ahead'`);
    await portal.resetClock();
    await expect.poll(() => runs).toBe(2);
  });

  test('that a crashed instance had claimed runs once its lease has ended', async ({ onTestFinished }) => {
    const kind = defineJob('orphaned');
    await portal.platform.transact(async ({ enqueue }) =>
      ['held', 'orphaned'].map((payload) => enqueue(kind, payload)),
    );
    const [held, orphaned] = await rows(sql`select id from jobs where name = 'orphaned' order by number`);
    await rows(sql`update jobs set leased_until = now() + interval '4 minutes' where id = ${held.id}`);
    await rows(sql`update jobs set leased_until = now() + interval '1 second' where id = ${orphaned.id}`);
    const done = [];
    await runJobs(
      onTestFinished,
      handle(kind, async (payload) => void done.push(payload)),
    );
    await expect.poll(() => done).toEqual(['orphaned']);
  });
});

test.skipIf(ON_POSTGRES)('readiness fails while the database is read-only', async () => {
  const readiness = async () => (await portal.call('GET', '/health/readiness')).body;
  expect(await readiness()).toEqual({ status: 'ok' });
  await rows(sql`set default_transaction_read_only = on`);
  const refused = await readiness().finally(() => rows(sql`set default_transaction_read_only = off`));
  expect(refused).toEqual({ statusCode: 503, message: 'The database is read-only.' });
  expect(await readiness()).toEqual({ status: 'ok' });
});

test('a failed query is logged without its parameters', async () => {
  const failure = await rows(sql`select ${'s3cret-parameter'}::text from no_such_table`).catch((error) => error);
  expect(failure.message).toContain('s3cret-parameter');
  portal.platform.log.error({ err: failure }, 'A query failed');
  const [line] = portal.takeErrors();
  expect(line).toContain('no_such_table');
  expect(line).not.toContain('s3cret-parameter');
});

describe('the live socket', () => {
  const listen = (token, options) => openLiveSocket(portal.url, token, options);

  test('tells a supplier of its own calls, and nobody else', async () => {
    const [supplier, bystander] = [await portal.connectedSupplier(), await portal.supplier()];
    const [own, other] = [await listen(supplier.token), await listen(bystander.token)];
    await expect.poll(() => [own.messages[0], other.messages[0]]).toEqual([{ type: 'ready' }, { type: 'ready' }]);
    await supplier.soap.ping();
    await expect.poll(own.topics).toContain('new-calls');
    await bystander.put('/user/newsletter/subscribe', { optIn: true });
    await expect.poll(other.topics).toContain('profile');
    expect(other.topics()).not.toContain('new-calls');
  });

  test('refuses a wrong token and another site’s page', async () => {
    expect((await once((await listen('wrong')).socket, 'close'))[0]).toBe(4401);
    await expect(listen('any', { origin: 'https://other.example' })).rejects.toThrow('403');
  });
});
