import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { DATABASES, restart, type Supplier, startProduct } from '../support/product.ts';
import { type DatabaseKind, median, type Part, progress, type Row, type Settings, whole } from '../support/report.ts';
import { signUp } from '../support/sign-up.ts';

const FULL = { suppliers: 200, seconds: 600 };
const SHORT = { suppliers: 10, seconds: 10 };
const CALL_INTERVAL = 2000;
/** Memory is stable if it grows by at most this factor from the middle fifth of the run to the last fifth. */
const MAX_MEMORY_GROWTH = 1.1;

interface Run {
  isOver: boolean;
  calls: number;
  refreshes: number;
  errors: unknown[];
}

/** Does what the page does: fetches the log's first page at each live event, one fetch at a time. */
async function openLog(url: string, supplier: Supplier, run: Run): Promise<() => Promise<void>> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/live`);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'auth', token: supplier.token }));
  assert.equal(JSON.parse((await once(socket, 'message'))[0]).type, 'ready');
  let fetching = Promise.resolve();
  let isQueued = false;
  async function refresh(): Promise<void> {
    isQueued = false;
    await supplier.log({ limit: 20, bodies: false });
    run.refreshes += 1;
  }
  socket.on('message', (data) => {
    if (isQueued || !JSON.parse(String(data)).topics?.includes('log')) return;
    isQueued = true;
    fetching = fetching.then(refresh).catch((error) => void run.errors.push(error));
  });
  socket.on('error', (error) => run.errors.push(error));
  socket.on('close', (code) => run.isOver || run.errors.push(new Error(`A live socket was closed with ${code}.`)));
  return () => {
    socket.terminate();
    return fetching;
  };
}

/** Verifies, dispenses and undoes, pack after pack. At the end, the log must contain every call. */
async function keepCalling(supplier: Supplier, packs: unknown[], run: Run): Promise<void> {
  let made = 0;
  for (; !run.isOver; made += 1) {
    const pack = packs[Math.floor(made / 3) % packs.length];
    const sent = supplier.soap.send(['G110', 'G120', 'G121'][made % 3], pack);
    const checked = sent.then(({ code, xml }) => assert.equal(code, 'SUCCESS', xml));
    await Promise.all([checked.catch((error) => run.errors.push(error)), sleep(CALL_INTERVAL)]);
    run.calls += 1;
  }
  assert.equal((await supplier.get('/sandbox/transactions', { bodies: false })).totalDocs, made);
}

async function prepare(database: DatabaseKind, { short }: Settings): Promise<() => Promise<Row>> {
  const { suppliers, seconds } = short ? SHORT : FULL;
  progress(`Signing up ${suppliers} suppliers, ${DATABASES[database]}`);
  // A first start uses extra memory. Releasing that memory during the run could hide a leak.
  const product = await restart(await startProduct(database));
  const signedUp = await signUp(product, suppliers);
  return async () => {
    const run: Run = { isOver: false, calls: 0, refreshes: 0, errors: [] };
    const closers = await Promise.all(signedUp.map(({ supplier }) => openLog(product.url, supplier, run)));
    // All suppliers start at the same moment. Their calls spread out over time.
    const calling = signedUp.map(({ supplier, packs }) =>
      keepCalling(supplier, packs, run).catch((error) => run.errors.push(error)),
    );
    const memory: number[] = [];
    try {
      while (memory.length < seconds) memory.push(await sleep(1000).then(() => product.memory('VmRSS')));
    } finally {
      run.isOver = true;
      await Promise.all(calling);
      await Promise.all(closers.map((close) => close()));
    }
    assert.ok(run.refreshes >= suppliers, 'The open logs were notified of the calls.');
    for (const error of run.errors.slice(0, 3)) console.error(error);
    const fifths = [0, 1, 2, 3, 4].map((fifth) =>
      median(memory.slice((fifth * seconds) / 5, ((fifth + 1) * seconds) / 5)),
    );
    return {
      what: `${suppliers} suppliers with their logs open for ${seconds} s, ${DATABASES[database]}`,
      measured: `${whole(run.calls)} calls, ${whole(run.refreshes)} refreshes, ${run.errors.length} errors; MB in each fifth: ${fifths.map(whole).join(', ')}`,
      target: 'no error, stable memory',
      met: run.errors.length === 0 && fifths[4] <= MAX_MEMORY_GROWTH * fifths[2],
    };
  };
}

/** Both kinds of database run at the same time, so the whole part takes ten minutes. */
export const soak: Part = async (settings) => {
  const runs = await Promise.all(settings.databases.map((database) => prepare(database, settings)));
  progress('Calling');
  return Promise.all(runs.map((run) => run()));
};
