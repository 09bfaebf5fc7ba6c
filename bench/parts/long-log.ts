import assert from 'node:assert/strict';
import { startBaseline } from '../../tests/support/baseline.ts';
import { cleanUp } from '../support/clean-up.ts';
import { compareSizes, type Queries } from '../support/compare-sizes.ts';
import { copyCalls } from '../support/copy-calls.ts';
import { connectionsOf, isSuccess, sendLoad } from '../support/load.ts';
import { DATABASES, restart, startProduct } from '../support/product.ts';
import { type DatabaseKind, type Part, progress, type Row, whole } from '../support/report.ts';

const FULL = { sent: 10_000, factor: 100, rounds: 100 };
const SHORT = { sent: 2000, factor: 10, rounds: 20 };
/** The same query that the log page sends. */
const PAGE = { limit: 20, bodies: false };

/** One supplier has passed a baseline and then made `sent` × `factor` calls, all on one set. */
async function prepare(database: DatabaseKind, sent: number, factor: number): Promise<Queries> {
  const stored = sent * factor;
  progress(`A log of ${whole(stored)} calls, ${DATABASES[database]}`);
  const product = await startProduct(database);
  const supplier = await product.connectedSupplier();
  const baseline = await startBaseline(supplier);
  await baseline.play();
  const { totalDocs: ofBaseline } = await supplier.get('/sandbox/transactions', PAGE);
  const { id: packageId, active } = await supplier.createSet({ packCount: sent });
  const bodies = active.map((pack) => supplier.soap.xml('G120', pack));
  const { settings } = supplier.soap;
  await sendLoad({ url: settings.url, connections: connectionsOf(settings, bodies), amount: sent, isRight: isSuccess });
  await restart(product, () =>
    copyCalls(product.running.env, { userId: supplier.soap.settings.userId, count: sent, copies: factor - 1 }),
  );

  async function expectPage(path: string, q: object, total: number): Promise<void> {
    const { docs, totalDocs, offset } = await supplier.get(path, { ...PAGE, ...q });
    assert.deepEqual([docs.length, totalDocs], [Math.min(PAGE.limit, total - offset), total]);
  }
  let searches = 0;
  return {
    'first page': () => expectPage('/sandbox/transactions', {}, stored + ofBaseline),
    "a set's first page": () => expectPage('/std-test-package/result', { packageId, sandbox: '1' }, stored),
    'last page': () =>
      expectPage('/std-test-package/result', { packageId, sandbox: '1', page: stored / PAGE.limit }, stored),
    'by serial': () => expectPage('/sandbox/transactions', { search: active[searches++].serialNumber }, 1),
    verdicts: async () => assert.equal((await baseline.grading()).verdict, 'PASSED'),
  };
}

export const longLog: Part = async ({ short, databases }) => {
  const { sent, factor, rounds } = short ? SHORT : FULL;
  const rows: Row[] = [];
  for (const database of databases) {
    const what = `A log of ${whole(sent * factor)} calls compared with ${whole(sent)}, ${DATABASES[database]}`;
    rows.push(
      await compareSizes(what, [await prepare(database, sent, 1), await prepare(database, sent, factor)], rounds),
    );
    await cleanUp();
  }
  return rows;
};
