import assert from 'node:assert/strict';
import { startBaseline } from '../../tests/support/baseline.ts';
import { cleanUp } from '../support/clean-up.ts';
import { compareSizes, type Queries } from '../support/compare-sizes.ts';
import { copySuppliers } from '../support/copy-suppliers.ts';
import { DATABASES, type Product, restart, startProduct } from '../support/product.ts';
import { type DatabaseKind, type Part, progress, type Row, whole } from '../support/report.ts';

const FULL = { suppliers: 500, rounds: 100 };
const SHORT = { suppliers: 50, rounds: 10 };
const FACTOR = 10;
const ORIGINALS = 5;
const CALLS_PER_SUPPLIER = 200;
const PAGE_SIZE = 25;

/** One supplier for each stage. The first makes no call, so the others make more. Returns their ids. */
async function makeOriginals(product: Product): Promise<string[]> {
  const admin = await product.staff();
  const interfaceVersions = [{ version: 'v4', endsOn: '2099-12-31' }, { version: 'v5' }];
  await admin.put('/console/countries/be/requirements', { checks: [], interfaceVersions, questions: [] });
  for (let stage = 0; stage < ORIGINALS; stage += 1) {
    const supplier = await product.connectedSupplier({ companyName: `Original ${'abcde'[stage]}x` });
    if (stage === 0) continue;
    if (stage >= 2) {
      const run = await startBaseline(supplier);
      await run.play(stage === 2 ? run.steps.slice(0, 5) : run.steps);
      if (stage >= 3) await run.upload();
      if (stage === 4) await admin.post(`/console/baselines/${run.statusId}/decision`, { status: 'CERTIFIED' });
    }
    const { packs } = await supplier.createSet();
    const { totalDocs: made } = await supplier.get('/sandbox/transactions', { limit: 1 });
    for (let call = made; call < (CALLS_PER_SUPPLIER * ORIGINALS) / (ORIGINALS - 1); call += 1)
      await supplier.soap.send('G110', packs[call % packs.length], { version: stage === 1 ? 'v4' : 'v5' });
  }
  const { docs } = await admin.get('/console/suppliers', undefined, { search: 'original' });
  assert.equal(new Set(docs.map(({ stage }) => stage)).size, ORIGINALS);
  return docs.map(({ id }) => id);
}

async function prepare(database: DatabaseKind, suppliers: number): Promise<Queries> {
  progress(`${whole(suppliers)} suppliers, ${DATABASES[database]}`);
  const product = await startProduct(database);
  const originals = await makeOriginals(product);
  const ofEach = suppliers / ORIGINALS;
  await restart(product, () => copySuppliers(product.running.env, originals, ofEach - 1));
  const reviewer = await product.staff('reviewer');
  const expectPage = (query: object, total: number) => async (): Promise<void> => {
    const { docs, totalDocs, offset } = await reviewer.get('/console/suppliers', undefined, {
      limit: PAGE_SIZE,
      ...query,
    });
    assert.deepEqual([docs.length, totalDocs], [Math.min(PAGE_SIZE, total - offset), total]);
  };
  // The demo's sample supplier is listed too.
  return {
    'first page': expectPage({}, suppliers + 1),
    'last page': expectPage({ page: suppliers / PAGE_SIZE }, suppliers + 1),
    'by stage': expectPage({ stage: 'TESTING' }, ofEach),
    stuck: expectPage({ stuck: 'true' }, (3 * ofEach) / 2),
    'ending version': expectPage({ ending: 'true' }, ofEach),
    search: expectPage({ search: 'original cx' }, ofEach),
  };
}

export const supplierList: Part = async ({ short, databases }) => {
  const { suppliers, rounds } = short ? SHORT : FULL;
  const rows: Row[] = [];
  for (const database of databases) {
    const many = suppliers * FACTOR;
    const what = `The list of ${whole(many)} suppliers with ${whole(many * CALLS_PER_SUPPLIER)} calls, compared with a tenth of both, ${DATABASES[database]}`;
    rows.push(await compareSizes(what, [await prepare(database, suppliers), await prepare(database, many)], rounds));
    await cleanUp();
  }
  return rows;
};
