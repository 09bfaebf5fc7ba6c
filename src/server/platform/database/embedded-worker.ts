// The embedded database blocks its thread, so it has one of its own.
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { runAtOnce, type Statement } from './run-at-once.ts';
import { openSyncingPglite } from './syncing-pglite.ts';

export type WorkerRequest = Statement | 'close';
export type WorkerReply = { rows: unknown[] } | { error: { message: string; code?: string } } | { crash: string };

const port = parentPort as MessagePort;
const { folder } = workerData as { folder: string };
const reply = (message: WorkerReply): void => port.postMessage(message);

// After a failed sync the system may have dropped the data, and a second sync would still succeed.
// So this worker ends at once, before any answer, and the next one recovers from the log.
const pglite = await openSyncingPglite(folder, ({ message }) => {
  reply({ crash: `it could not sync to disk, ${message}` });
  process.exit(1);
});

/** After any error worse than a failed statement, PostgreSQL's memory may be damaged. */
function isCrash(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) return true;
  return 'severity' in error && error.severity !== 'ERROR';
}

reply({ rows: [] });
for await (const [request] of on(port, 'message') as AsyncIterable<[WorkerRequest]>) {
  try {
    if (request === 'close') {
      await pglite.close();
      reply({ rows: [] });
    } else {
      reply({ rows: await runAtOnce(pglite, request) });
    }
  } catch (error) {
    const { message, code } = error as { message: string; code?: string };
    reply(isCrash(error) ? { crash: String(message) } : { error: { message, code } });
    // Statements that are already in the queue must not run outside their transaction.
    if (isCrash(error)) break;
  }
}
