import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBaseline } from '../../tests/support/baseline.ts';
import { cleanUp } from '../support/clean-up.ts';
import { DATABASES, restart, startProduct } from '../support/product.ts';
import {
  type DatabaseKind,
  millisecondsOf,
  type Part,
  percentile,
  progress,
  type Row,
  whole,
} from '../support/report.ts';
import { startTill } from '../support/till.ts';

const LONGEST_WAIT = 300;
const OPEN_PAGES = 4;
const FULL = { items: 100_000, calls: 20_000, baselines: 500 };
const SHORT = { items: 5000, calls: 1000, baselines: 20 };

const times = <T>(count: number, work: () => Promise<T>): Promise<T[]> =>
  Promise.all(Array.from({ length: count }, work));

async function measure(database: DatabaseKind, sizes: typeof FULL): Promise<Row[]> {
  const product = await restart(await startProduct(database));
  const supplier = await product.connectedSupplier();
  const takeWaits = await startTill(await product.connectedSupplier());
  const rows: Row[] = [];

  /** Several pages call `read` at the same time, and repeat it until `meanwhile` has finished. */
  async function measureWhileReading(
    what: string,
    read: () => Promise<unknown>,
    meanwhile?: () => Promise<unknown>,
  ): Promise<void> {
    progress(`${what}, ${DATABASES[database]}`);
    await takeWaits();
    let isBusy = Boolean(meanwhile);
    const work = meanwhile?.().finally(() => {
      isBusy = false;
    });
    const readings: number[] = [];
    const pages = times(OPEN_PAGES, async () => {
      do readings.push(await millisecondsOf(read));
      while (await sleep(250).then(() => isBusy));
    });
    await Promise.all([work, pages]);
    const waits = await takeWaits();
    const [wait, again] = [percentile(waits, 0.95), await millisecondsOf(read)];
    rows.push({
      what: `Another supplier's G110 while reading ${what}, ${DATABASES[database]}`,
      measured: `95% within ${whole(wait)} ms, longest ${whole(Math.max(...waits))}; slowest read ${whole(Math.max(...readings))} ms, read without new calls ${whole(again)}`,
      target: `95% within ${LONGEST_WAIT} ms`,
      met: wait <= LONGEST_WAIT,
    });
  }

  for (const operation of ['G110', 'G120']) {
    const run = await startBaseline(supplier, { practice: true });
    const [pack] = run.step(operation, 'T1').packs;
    await measureWhileReading(
      `the verdicts of ${whole(sizes.items)} × ${operation} on one pack in a G195`,
      run.grading,
      async () => {
        const { packs } = await supplier.soap.bulk('G195', Array(sizes.items).fill({ ...pack, operation }));
        assert.equal(packs.length, sizes.items);
        // Each repeated dispense is diagnosed, and that job ends after the bulk's job.
        const diagnosed = async () =>
          (await supplier.log({ operation: 'G195', bodies: false }))[0].diagnosis?.packCount ?? 0;
        for (let before = -1, now = await diagnosed(); now > before; now = await diagnosed())
          before = await sleep(3000, now);
      },
    );
    await measureWhileReading(`that pack's history`, () =>
      supplier.get('/sandbox/pack-history', { serial: pack.serialNumber }),
    );
  }

  const run = await startBaseline(supplier);
  const step = run.step('G110', 'T1');
  await times(32, async () => {
    for (let call = 0; call < sizes.calls / 32; call += 1) assert.equal((await run.send(step)).code, 'SUCCESS');
  });
  await measureWhileReading(`the first verdicts of ${whole(sizes.calls)} calls on one pack`, run.grading);
  assert.equal((await run.gradeOf(step)).verdict, 'PASSED');

  for (let count = 1; count < sizes.baselines; count += 1) {
    const form = { ...run.form, productVersion: `2.${count}`, endCustomers: ['PHARMACY', 'WHOLESALER'] };
    const { id } = await supplier.post('/baseline/package/create', form);
    const { steps } = await supplier.get(`/baseline/package/download/${id}`, undefined, { format: 'json' });
    await supplier.soap.send('G110', steps[0].packs[0]);
  }
  await measureWhileReading(`a list of ${sizes.baselines} baselines`, async () =>
    assert.equal((await supplier.get('/baseline/status/4user')).length, sizes.baselines),
  );
  await cleanUp();
  return rows;
}

export const grading: Part = async ({ short, databases }) => {
  const rows: Row[] = [];
  for (const database of databases) rows.push(...(await measure(database, short ? SHORT : FULL)));
  return rows;
};
