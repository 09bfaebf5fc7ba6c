import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { cleanUp } from '../support/clean-up.ts';
import { DATABASES, restart, type Supplier, startProduct } from '../support/product.ts';
import {
  type DatabaseKind,
  median,
  millisecondsOf,
  type Part,
  percentile,
  progress,
  type Row,
  type Settings,
  whole,
} from '../support/report.ts';
import { type SupplierWithPacks, signUp } from '../support/sign-up.ts';

const FULL = { suppliers: 200, seconds: 600 };
const SHORT = { suppliers: 10, seconds: 10 };
const CALL_INTERVAL = 2000;
/** Memory is stable if it grows by at most this factor from the middle fifth of the run to the last fifth. */
const MAX_MEMORY_GROWTH = 1.1;
/** The page fetches all of its rows again after 30 seconds. */
const WHOLE_PAGE_EVERY = 30_000 / CALL_INTERVAL;
const LONGEST_WAIT = 100;

interface Run {
  isOver: boolean;
  /** How long each call took to be answered. */
  waits: number[];
  openLogs: number;
  refreshes: number;
  errors: unknown[];
}

/** Does what the page does: fetches what is new in the log's first page at each live event, one fetch at a time. */
async function openLog(url: string, supplier: Supplier, run: Run): Promise<() => Promise<void>> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/live`);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'auth', token: supplier.token }));
  assert.equal(JSON.parse((await once(socket, 'message'))[0]).type, 'ready');
  let fetching = Promise.resolve();
  let isQueued = false;
  let refreshes = run.openLogs++;
  let newerThan: string | undefined;
  async function refresh(): Promise<void> {
    isQueued = false;
    if (refreshes++ % WHOLE_PAGE_EVERY === 0) newerThan = undefined;
    const [newest] = await supplier.log({ limit: 20, bodies: false, newerThan });
    newerThan = newest?.nmvsTrxId ?? newerThan;
    run.refreshes += 1;
  }
  socket.on('message', (data) => {
    if (isQueued || !JSON.parse(String(data)).topics?.includes('new-calls')) return;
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

/** Verifies, dispenses and undoes, pack after pack, from `start` until `end`. Then the log must contain every call. */
async function keepCalling(
  { supplier, packs }: SupplierWithPacks,
  start: number,
  end: number,
  run: Run,
): Promise<void> {
  let made = 0;
  // A call whose time has passed is sent as soon as the one before it is answered.
  for (let due = start; due < end && performance.now() < end + CALL_INTERVAL; due += CALL_INTERVAL) {
    await sleep(Math.max(0, due - performance.now()));
    const [operation, pack] = [['G110', 'G120', 'G121'][made % 3], packs[Math.floor(made / 3) % packs.length]];
    const send = () => supplier.soap.send(operation, pack).then(({ code, xml }) => assert.equal(code, 'SUCCESS', xml));
    run.waits.push(await millisecondsOf(() => send().catch((error) => run.errors.push(error))));
    made += 1;
  }
  assert.equal((await supplier.get('/sandbox/transactions', { bodies: false })).totalDocs, made);
}

async function measure(database: DatabaseKind, { short }: Settings): Promise<Row> {
  const { suppliers, seconds } = short ? SHORT : FULL;
  progress(`Signing up ${suppliers} suppliers, ${DATABASES[database]}`);
  // A first start uses extra memory. Releasing that memory during the run could hide a leak.
  const product = await restart(await startProduct(database));
  const signedUp = await signUp(product, suppliers);
  progress('Calling');
  const run: Run = { isOver: false, waits: [], openLogs: 0, refreshes: 0, errors: [] };
  const closers = await Promise.all(signedUp.map(({ supplier }) => openLog(product.url, supplier, run)));
  // The suppliers do not know of each other, so their calls are spread over the interval.
  const start = performance.now();
  const cpuBefore = product.mainThreadTime();
  const calling = signedUp.map((caller, index) => {
    const first = start + ((index + 0.5) / suppliers) * CALL_INTERVAL;
    return keepCalling(caller, first, start + seconds * 1000, run).catch((error) => run.errors.push(error));
  });
  const memory: number[] = [];
  try {
    while (memory.length < seconds) memory.push(await sleep(1000).then(() => product.memory('VmRSS')));
  } finally {
    await Promise.all(calling);
    run.isOver = true;
    await Promise.all(closers.map((close) => close()));
  }
  assert.ok(run.refreshes >= suppliers, 'The open logs were notified of the calls.');
  for (const error of run.errors.slice(0, 3)) console.error(error);
  const fifths = [0, 1, 2, 3, 4].map((fifth) =>
    median(memory.slice((fifth * seconds) / 5, ((fifth + 1) * seconds) / 5)),
  );
  const [wanted, wait] = [(suppliers * seconds * 1000) / CALL_INTERVAL, percentile(run.waits, 0.95)];
  const cpuTime = (product.mainThreadTime() - cpuBefore) / run.waits.length;
  const isLevel = fifths[4] <= MAX_MEMORY_GROWTH * fifths[2];
  return {
    what: `${suppliers} suppliers with their logs open for ${seconds} s, ${DATABASES[database]}`,
    measured: `${whole(run.waits.length)} of ${whole(wanted)} calls, 95% within ${whole(wait)} ms, longest ${whole(percentile(run.waits, 1))} ms, ${whole(run.refreshes)} refreshes, ${run.errors.length} errors; main thread ${cpuTime.toFixed(1)} ms a call; MB in each fifth: ${fifths.map(whole).join(', ')}`,
    target: `every call, no error, 95% within ${LONGEST_WAIT} ms, stable memory`,
    met: run.waits.length === wanted && run.errors.length === 0 && wait <= LONGEST_WAIT && isLevel,
  };
}

/** One database after the other, because the target is for a machine that runs one installation. */
export const soak: Part = async (settings) => {
  const rows: Row[] = [];
  for (const database of settings.databases) rows.push(await measure(database, settings).finally(cleanUp));
  return rows;
};
