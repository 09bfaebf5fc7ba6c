import { type SQL, sql } from 'drizzle-orm';
import type { Decision } from '../../../domain/decide.ts';
import { outcomeOf } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import { LIMITS } from '../limits.ts';
import type { SentPack } from '../soap/request.ts';
import { callBodies, callItems, callSets, calls, diagnosisQueue } from '../tables.ts';

const CUT_MARK = Buffer.from('\n<!-- The log keeps the first 1 MB of a message. The rest is cut. -->');

export function toLoggedBody(text: string, hasMore = false): Buffer {
  const body = Buffer.from(text);
  return hasMore || body.length > LIMITS.loggedBodyBytes
    ? Buffer.concat([body.subarray(0, LIMITS.loggedBodyBytes), CUT_MARK])
    : body;
}

/** Gathers one transaction's log rows, and writes them with its other changes in a single statement. */
export class LogWriter {
  readonly #calls: (typeof calls.$inferSelect)[] = [];
  readonly #bodies: (typeof callBodies.$inferSelect)[] = [];
  readonly #items: (typeof callItems.$inferSelect)[] = [];
  readonly #sets: (typeof callSets.$inferSelect)[] = [];

  readonly #toDiagnose: (typeof diagnosisQueue.$inferSelect)[] = [];

  constructor(private readonly accountId: string) {}

  addCall(
    call: Omit<typeof calls.$inferSelect, 'accountId'>,
    bodies: Omit<typeof callBodies.$inferSelect, 'accountId' | 'number'>,
  ): void {
    const { accountId } = this;
    this.#calls.push({ accountId, ...call });
    this.#bodies.push({ accountId, number: call.number, ...bodies });
  }

  addItem(
    number: number,
    position: number,
    sent: SentPack,
    decision: Pick<Decision, 'code' | 'alert' | 'state' | 'reason'>,
  ): void {
    this.#items.push({
      accountId: this.accountId,
      number,
      position,
      operation: sent.operation,
      productCode: sent.productCode,
      batchId: sent.batchId ?? null,
      expiryDate: sent.expiryDate ?? null,
      serialNumber: sent.serialNumber,
      clientTrxId: sent.language === undefined ? null : sent.clientTrxId,
      returnCode: decision.code,
      outcome: outcomeOf(decision.code, decision.alert),
      state: decision.state,
      reason: decision.reason ?? null,
    });
  }

  /** For the call that is being added. */
  hasItems(number: number): boolean {
    return this.#items.at(-1)?.number === number;
  }

  queueDiagnosis(subject: (typeof diagnosisQueue.$inferSelect)['subject'], number: number, firstPosition = 0): void {
    this.#toDiagnose.push({ accountId: this.accountId, subject, number, firstPosition });
  }

  get needsDiagnosis(): boolean {
    return this.#toDiagnose.length > 0;
  }

  joinSets(number: number, setIds: string[]): void {
    for (const setId of setIds) this.#sets.push({ accountId: this.accountId, setId, number });
  }

  async write(tx: Db, otherChanges: (SQL | undefined)[]): Promise<void> {
    const statements = [
      this.#calls.length > 0 && insertRows(calls, this.#calls),
      this.#bodies.length > 0 && insertRows(callBodies, this.#bodies),
      this.#items.length > 0 && insertRows(callItems, this.#items),
      this.#sets.length > 0 && sql`${insertRows(callSets, this.#sets)} on conflict do nothing`,
      this.needsDiagnosis && insertRows(diagnosisQueue, this.#toDiagnose),
      ...otherChanges,
    ];
    const steps = statements
      .filter(Boolean)
      .map((statement, index) => sql`${sql.raw(`step${index}`)} as (${statement})`);
    await tx.execute(sql`with ${sql.join(steps, sql`, `)} select`);
  }
}
