// Simulates a pharmacy's till (checkout). It has its own thread, so that the time the benchmark needs to process a
// large answer does not count as waiting time.
import { parentPort, workerData } from 'node:worker_threads';
import { soapClient } from '../../tests/support/soap-client.ts';

const INTERVAL = 40;
const soap = soapClient(workerData.settings);
let waits: Promise<number>[] = [];

async function verify(): Promise<number> {
  const start = performance.now();
  const { code, xml } = await soap.send('G110', workerData.pack);
  if (code !== 'SUCCESS') throw new Error(`The till got an unexpected answer: ${xml}`);
  return performance.now() - start;
}

// Calls are sent at a fixed interval, not after each answer, so that a stall counts for every call that it delays.
setInterval(() => waits.push(verify()), INTERVAL);
parentPort?.on('message', async () => {
  const sinceLastAsked = waits;
  waits = [];
  parentPort?.postMessage(await Promise.all(sinceLastAsked));
});
