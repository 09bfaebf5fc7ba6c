// A till in a thread of its own, so that the benchmark's work on a large answer does not count as the till's wait.
import { parentPort, workerData } from 'node:worker_threads';
import { soapClient } from '../../tests/support/soap-client.ts';

const INTERVAL = 40;
const soap = soapClient(workerData.settings);
let waits: Promise<number>[] = [];

async function verify(): Promise<number> {
  const start = performance.now();
  const { code, xml } = await soap.send('G110', workerData.pack);
  if (code !== 'SUCCESS') throw new Error(`The till was answered ${xml}`);
  return performance.now() - start;
}

// By the clock and not after each answer: a stall must count once for every call that it would hold up.
setInterval(() => waits.push(verify()), INTERVAL);
parentPort?.on('message', async () => {
  const sinceLastAsked = waits;
  waits = [];
  parentPort?.postMessage(await Promise.all(sinceLastAsked));
});
