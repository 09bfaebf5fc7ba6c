import type { SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Decision } from '../../../domain/decide.ts';
import { HIDDEN, outcomeOf } from '../../../domain/return-codes.ts';
import { insertRows } from '../../platform/database/insert-rows.ts';
import type { SentPack } from '../messages/command.ts';
import type { NamedPack } from '../messages/summary.ts';
import {
  callBodies,
  callItems,
  callSets,
  calls,
  diagnosisQueue,
  hiddenAnswers,
  type ItemAnswer,
  unansweredPacks,
} from '../tables.ts';
import { countReturnCodes } from './daily-failures.ts';
import { type Bodies, type CallBodies, toStoredBodies } from './stored-bodies.ts';
import { countNewCalls } from './tallies.ts';

const HIDDEN_CODE = { returnCode: HIDDEN, outcome: HIDDEN } as const;
const HIDDEN_ANSWER = { ...HIDDEN_CODE, state: HIDDEN, reason: null } as const;

/** Gathers one account's log rows, for one statement with the transaction's other changes. It hides the answers of secret packs. */
export class LogWriter {
  readonly #calls: (typeof calls.$inferSelect)[] = [];
  readonly #bodies: CallBodies[] = [];
  readonly #items: (typeof callItems.$inferSelect)[] = [];
  readonly #unanswered: (typeof unansweredPacks.$inferSelect)[] = [];
  readonly #hidden: (typeof hiddenAnswers.$inferSelect)[] = [];
  readonly #sets: (typeof callSets.$inferSelect)[] = [];
  /** Each call, once for each log that shows it. */
  readonly #toCount: { logId: string; call: typeof calls.$inferSelect }[] = [];
  readonly #toDiagnose: (typeof diagnosisQueue.$inferSelect)[] = [];

  constructor(
    private readonly accountId: string,
    private readonly packs: { isSecret(serialNumber: string): boolean },
  ) {}

  /** Call this after `addItem` and `hideResponse`, because they decide what is hidden. */
  addCall(call: Omit<typeof calls.$inferSelect, 'accountId'>, bodies: Bodies, setIds: string[]): void {
    const { accountId } = this;
    const { number } = call;
    const hidden = this.#hidden.at(-1)?.number === number ? this.#hidden.at(-1) : undefined;
    const row = { accountId, ...call, ...(hidden?.answer && HIDDEN_CODE) };
    this.#calls.push(row);
    this.#bodies.push({ accountId, number, bodies, isHidden: hidden !== undefined });
    for (const setId of setIds) this.#sets.push({ accountId, setId, number });
    for (const logId of [accountId, ...setIds]) this.#toCount.push({ logId, call: row });
  }

  addItem(
    number: number,
    position: number,
    sent: SentPack,
    decision: Pick<Decision, 'code' | 'alert' | 'state' | 'reason'>,
  ): void {
    const { accountId } = this;
    const { serialNumber } = sent;
    const answer: ItemAnswer = {
      returnCode: decision.code,
      outcome: outcomeOf(decision.code, decision.alert),
      state: decision.state,
      reason: decision.reason ?? null,
    };
    const isSecret = this.packs.isSecret(serialNumber);
    if (isSecret) this.#hidden.push({ accountId, number, position, serialNumber, answer });
    this.#items.push({
      accountId,
      number,
      position,
      operation: sent.operation,
      scheme: sent.scheme,
      productCode: sent.productCode,
      batchId: sent.batchId ?? null,
      expiryDate: sent.expiryDate ?? null,
      serialNumber,
      clientTrxId: sent.language === undefined ? null : sent.clientTrxId,
      ...(isSecret ? HIDDEN_ANSWER : answer),
    });
  }

  addUnanswered(number: number, named: readonly NamedPack[]): void {
    const { accountId } = this;
    for (const [position, { batchId = null, expiryDate = null, ...pack }] of named.entries())
      this.#unanswered.push({ ...pack, accountId, number, position, batchId, expiryDate });
  }

  /** For a call without items whose response tells the state of these secret packs. */
  hideResponse(number: number, secretSerials: readonly string[]): void {
    const { accountId } = this;
    for (const [position, serialNumber] of secretSerials.entries())
      this.#hidden.push({ accountId, number, position, serialNumber, answer: null });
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

  static changes(writers: LogWriter[]): SQL[] {
    function insert<Table extends PgTable>(
      table: Table,
      rowsOf: (log: LogWriter) => Table['$inferSelect'][],
    ): SQL | false {
      const rows = writers.flatMap(rowsOf);
      return rows.length > 0 && insertRows(table, rows);
    }
    return [
      insert(calls, (log) => log.#calls),
      insert(callBodies, (log) => log.#bodies.map(toStoredBodies)),
      insert(callItems, (log) => log.#items),
      insert(unansweredPacks, (log) => log.#unanswered),
      insert(hiddenAnswers, (log) => log.#hidden),
      insert(callSets, (log) => log.#sets),
      insert(diagnosisQueue, (log) => log.#toDiagnose),
      countNewCalls(writers.flatMap((log) => log.#toCount)),
      countReturnCodes(writers.flatMap((log) => log.#calls)),
    ].filter((change) => change !== false);
  }
}
