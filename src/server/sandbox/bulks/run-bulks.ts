import { and, asc, eq, lt, sql } from 'drizzle-orm';
import { operationOf } from '../../../domain/operations.ts';
import { after } from '../../../domain/time.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockAccount } from '../account.ts';
import { wakeDiagnosis } from '../diagnosis/run-diagnosis.ts';
import { LogWriter } from '../log/log-writer.ts';
import { joinStoredCalls } from '../log/tallies.ts';
import { LoadedPacks, packConditionsOf } from '../packs/loaded-packs.ts';
import { bulkChunks, bulks, calls } from '../tables.ts';
import { findSandboxUserById } from '../users.ts';
import { compressChunk, isChunk, readChunk } from './chunks.ts';

export const runBulksJob = defineJob<{ accountId: string }>('run-bulks', Number.POSITIVE_INFINITY);

/** After this many chunks the job goes to the end of the queue, so that one supplier's bulks cannot block other suppliers. */
const CHUNKS_PER_JOB = 25;

/** Decides the next chunk of the account's oldest unfinished bulk. False if there was none. */
async function runNextChunk(transaction: Transaction, accountId: string): Promise<boolean> {
  const { tx, now, writeLast, publish } = transaction;
  const account = await lockAccount(tx, accountId);
  const unfinished = and(eq(bulks.accountId, accountId), lt(bulks.processed, bulks.total));
  const [bulk] = await tx.select().from(bulks).where(unfinished).orderBy(asc(bulks.number)).limit(1);
  if (!account || !bulk) return false;
  const { id, number, processed, version, userId, role } = bulk;
  const { packs } = await readChunk(tx, id, processed);
  const loaded = await LoadedPacks.load(tx, accountId, packs);
  const packConditions = packConditionsOf(account, await findSandboxUserById(tx, userId));
  const conditions = loaded.conditionsOn(packs, packConditions);
  const log = new LogWriter(accountId, loaded);
  const answers = packs.map((request, index) => {
    const { change: _stored, ...answer } = loaded.decide(
      { request, operation: operationOf(request.operation), version, userId, role },
      now,
      packConditions,
    );
    log.addItem(number, processed + index, request, answer);
    return answer;
  });
  // When the bulk was acknowledged, only its first packs were read.
  const packDelayMs = loaded.meetSlowResult(packs);
  const heldByPackUntil = bulk.heldByPackUntil ?? (packDelayMs ? after(now, packDelayMs) : null);
  conditions.push(...loaded.finishCall());
  if (conditions.length > 0) {
    await tx
      .update(calls)
      .set({ conditions: sql`coalesce(conditions, '[]') || ${JSON.stringify(conditions)}::text::jsonb` })
      .where(and(eq(calls.accountId, accountId), eq(calls.number, number)));
  }
  await joinStoredCalls(
    tx,
    accountId,
    loaded.setsBySerial(packs).map((setId) => ({ setId, number })),
  );
  const secret = packs.map(({ serialNumber }) => loaded.isSecret(serialNumber));
  const shown = answers.filter((_answer, index) => !secret[index]);
  const failed = bulk.failed + shown.filter(({ code }) => code !== 'NMVS_SUCCESS').length;
  const hidden = bulk.hidden + answers.length - shown.length;
  if (failed > bulk.failed || hidden > bulk.hidden) {
    log.queueDiagnosis('CHUNK', number, processed);
    await wakeDiagnosis(transaction, account, 'diagnosingBulks');
  }
  const content = await compressChunk({ packs, answers, decidedAt: now.toISOString() });
  writeLast(
    ...LogWriter.changes([log]),
    ...LoadedPacks.changes([loaded]),
    tx.update(bulkChunks).set({ content }).where(isChunk(id, processed)).getSQL(),
    tx
      .update(bulks)
      .set({ processed: processed + packs.length, failed, hidden, heldByPackUntil })
      .where(eq(bulks.id, id))
      .getSQL(),
  );
  publish(accountId, 'log');
  return true;
}

/** Bulks take effect in the order received, no matter which job or instance runs them. */
export async function runBulks(
  { transact, waitForOtherCallers }: Platform,
  accountId: string,
  stopping: AbortSignal,
): Promise<void> {
  for (let chunks = 0; chunks < CHUNKS_PER_JOB; chunks += 1) {
    stopping.throwIfAborted();
    if (!(await transact((transaction) => runNextChunk(transaction, accountId)))) return;
    await waitForOtherCallers();
  }
  await transact(async ({ enqueue }) => enqueue(runBulksJob, { accountId }));
}
