// The embedded database blocks its thread, so it has one of its own.
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { runAtOnce, type Statement } from './run-at-once.ts';
import { openSyncingPglite } from './syncing-pglite.ts';

export type WorkerRequest = Statement | 'commit unless failed' | 'close';
export type WorkerReply =
  { rows: unknown[] } | { error: { message: string; code?: string } } | { crash: string } | { notification: string };

const port = parentPort as MessagePort;
const { folder, channel } = workerData as { folder: string; channel: string };
const reply = (message: WorkerReply): void => port.postMessage(message);

// After a failed sync the system may have dropped the data, and a second sync would still succeed.
// So this worker ends at once, before any answer, and the next one recovers from the log.
const pglite = await openSyncingPglite(folder, ({ message }) => {
  reply({ crash: `it could not sync to disk, ${message}` });
  process.exit(1);
});
await pglite.listen(channel, (notification) => reply({ notification }));

/** After anything worse than a failed statement, PostgreSQL's memory is not to be trusted. */
function isCrash(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) return true;
  return 'severity' in error && error.severity !== 'ERROR';
}

let lastFailed = false;
reply({ rows: [] });
for await (const [request] of on(port, 'message') as AsyncIterable<[WorkerRequest]>) {
  try {
    if (request === 'close') {
      await pglite.close();
      reply({ rows: [] });
    } else if (request === 'commit unless failed') {
      // A statement that failed before it reached PostgreSQL has not aborted its transaction.
      reply({ rows: lastFailed ? [] : await runAtOnce(pglite, { text: 'commit', params: [] }) });
    } else {
      reply({ rows: await runAtOnce(pglite, request) });
    }
    lastFailed = false;
  } catch (error) {
    lastFailed = true;
    const { message, code } = error as { message: string; code?: string };
    reply(isCrash(error) ? { crash: String(message) } : { error: { message, code } });
    // What was sent ahead must not run outside its transaction.
    if (isCrash(error)) break;
  }
}
