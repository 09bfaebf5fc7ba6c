import type { SQL } from 'drizzle-orm';
import type { Decision } from '../../../domain/decide.ts';
import { outcomeOf } from '../../../domain/return-codes.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import type { SentPack } from '../messages/command.ts';
import { callBodies, callItems, callSets, calls, diagnosisQueue } from '../tables.ts';
import { NewTallies } from './tallies.ts';

/** Gathers one transaction's log rows, for one statement with its other changes. */
export class LogWriter {
  readonly #calls: (typeof calls.$inferSelect)[] = [];
  readonly #bodies: (typeof callBodies.$inferSelect)[] = [];
  readonly #items: (typeof callItems.$inferSelect)[] = [];
  readonly #sets: (typeof callSets.$inferSelect)[] = [];
  readonly #tallies = new NewTallies();
  readonly #toDiagnose: (typeof diagnosisQueue.$inferSelect)[] = [];

  constructor(private readonly accountId: string) {}

  addCall(
    call: Omit<typeof calls.$inferSelect, 'accountId'>,
    bodies: Omit<typeof callBodies.$inferSelect, 'accountId' | 'number'>,
    setIds: string[],
  ): void {
    const { accountId } = this;
    const row = { accountId, ...call };
    this.#calls.push(row);
    this.#bodies.push({ accountId, number: call.number, ...bodies });
    for (const setId of setIds) this.#sets.push({ accountId, setId, number: call.number });
    for (const logId of [accountId, ...setIds]) this.#tallies.count(logId, row);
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
      scheme: sent.scheme,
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

  /** Works only for the call that is being added. */
  hasItems(number: number): boolean {
    return this.#items.at(-1)?.number === number;
  }

  queueDiagnosis(subject: (typeof diagnosisQueue.$inferSelect)['subject'], number: number, firstPosition = 0): void {
    this.#toDiagnose.push({ accountId: this.accountId, subject, number, firstPosition });
  }

  get needsDiagnosis(): boolean {
    return this.#toDiagnose.length > 0;
  }

  changes(): SQL[] {
    return [
      this.#calls.length > 0 && insertRows(calls, this.#calls),
      this.#bodies.length > 0 && insertRows(callBodies, this.#bodies),
      this.#items.length > 0 && insertRows(callItems, this.#items),
      this.#sets.length > 0 && insertRows(callSets, this.#sets),
      this.#calls.length > 0 && this.#tallies.statement(),
      this.needsDiagnosis && insertRows(diagnosisQueue, this.#toDiagnose),
    ].filter((change) => change !== false);
  }
}
