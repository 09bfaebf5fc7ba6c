import assert from 'node:assert/strict';
import { unzipSync } from 'fflate';
import { eventually } from '../../tests/support/portal-client.ts';
import { pathOf } from '../../tests/support/soap-client.ts';
import { cleanUp } from './clean-up.ts';
import { DATABASES, restart, type Supplier, startProduct } from './product.ts';
import { type DatabaseKind, millisecondsOf, progress, whole } from './report.ts';
import { startTill, type TakeWaits } from './till.ts';

export type Step = 'made' | 'JSON' | 'CSV' | 'xlsx' | 'bulk' | 'fetched';
/** How long each step took, and how long each call of another supplier's till waited meanwhile. */
type StepTimings = Record<Step, { time: number; waits: number[] }>;

export interface LargeSet {
  sizes: [small: number, large: number];
  small: StepTimings[];
  large: StepTimings;
  peakMemory: number;
}

const occurrences = (text: string, part: string): number => text.split(part).length - 1;

async function timeSteps(supplier: Supplier, packCount: number, takeWaits: TakeWaits): Promise<StepTimings> {
  const { soap } = supplier;
  const timings = {} as StepTimings;
  async function step<T>(name: Step, work: () => Promise<T>): Promise<T> {
    await takeWaits();
    const result = work();
    timings[name] = { time: await millisecondsOf(() => result), waits: await takeWaits() };
    return result;
  }
  const form = { testCaseName: 'Large', productName: 'Till', productVersion: '1.0', packCount };
  const { id } = await step('made', () => supplier.post('/std-test-package/create', form));
  const download = (format: string) => () => supplier.get(`/std-test-package/download/${id}`, undefined, { format });

  const { packs } = await step('JSON', download('json'));
  const active = packs.filter(({ scenario }) => scenario === 'ACTIVE');
  assert.equal(active.length, packCount);
  assert.equal(occurrences(String(await step('CSV', download('csv'))), '\r\n'), packs.length + 1);
  const sheet = unzipSync(await step('xlsx', download('xlsx')))['xl/worksheets/sheet1.xml'];
  assert.equal(occurrences(Buffer.from(sheet).toString(), '</row>'), packs.length + 1);

  const bulk = soap.xml('G125', active);
  const ticket = await step('bulk', async () => {
    const { code, trxId } = await soap.post(pathOf('Bulk'), bulk);
    assert.equal(code, 'SUCCESS');
    const isDecided = async () =>
      (await supplier.get(`/sandbox/transactions`, { limit: 1, bodies: false })).docs[0].bulk.processed === packCount;
    await eventually(isDecided, 'the bulk');
    return trxId;
  });
  const result = await step('fetched', () => soap.send('G188', ticket));
  assert.equal(
    result.packs.filter(({ code, reason }) => code === 'SUCCESS' && reason === 'SUPPLIED').length,
    packCount,
  );
  return timings;
}

async function measure(database: DatabaseKind, short: boolean): Promise<LargeSet> {
  const sizes: LargeSet['sizes'] = short ? [1000, 10_000] : [10_000, 100_000];
  progress(`Sets of ${sizes.map(whole).join(' and ')} packs, ${DATABASES[database]}`);
  // Creating the embedded database causes its own memory peak, which happens only on the first start.
  const product = await restart(await startProduct(database));
  const supplier = await product.connectedSupplier();
  const takeWaits = await startTill(await product.connectedSupplier());
  await timeSteps(supplier, sizes[0] / 2, takeWaits);
  const before = await timeSteps(supplier, sizes[0], takeWaits);
  const large = await timeSteps(supplier, sizes[1], takeWaits);
  const after = await timeSteps(supplier, sizes[0], takeWaits);
  const peakMemory = product.memory('VmHWM');
  await cleanUp();
  return { sizes, small: [before, after], large, peakMemory };
}

const measured = new Map<DatabaseKind, LargeSet>();

/**
 * Creates and downloads a set, sends it as a bulk and fetches the result, while another supplier's till makes calls.
 * The parts `neighbour` and `scale` share this one run.
 */
export async function largeSet(database: DatabaseKind, short: boolean): Promise<LargeSet> {
  if (!measured.has(database)) measured.set(database, await measure(database, short));
  return measured.get(database) as LargeSet;
}
