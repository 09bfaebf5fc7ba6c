import { type SQL, sql } from 'drizzle-orm';
import type { Condition, HubFailure } from '../../../contract/conditions.ts';
import type { PackFault } from '../../../domain/checks/check.ts';
import { answerOfFault, faultAfterCall } from '../../../domain/checks/pack-fault.ts';
import { type Decision, decide, type PackCall, type StoredPack } from '../../../domain/decide.ts';
import type { Version } from '../../../domain/operations.ts';
import { HUB_FAILURES, type ReturnCode } from '../../../domain/return-codes.ts';
import type { Db } from '../../platform/database/database.ts';
import { givenRows } from '../../platform/database/given-rows.ts';
import type { SandboxAccount } from '../account.ts';
import type { NamedPack } from '../messages/summary.ts';
import type { SandboxUser } from '../users.ts';
import { type FoundPack, findPacksAndBatches, type StoredBatch } from './find-packs.ts';

/** The conditions that change how one user sees the packs. */
export interface PackConditions {
  hubFailure: HubFailure | null;
  recalledBatches: readonly string[];
}

/** The own national system refuses these before it asks the other market or meets a pack's fault: the role, the form of a value, or the kind of call. */
const DECIDED_WITHOUT_HUB: readonly ReturnCode[] = [
  'NMVS_FE_AU_03',
  'NMVS_FE_GR_01',
  'NMVS_FE_GR_04',
  'NMVS_FE_LOT_07',
  'NMVS_NC_PC_01',
];

const isHubFailure = (code: ReturnCode): boolean => HUB_FAILURES.some((failure) => failure === code);

const PACK_KEY = { accountId: 'uuid', serialNumber: 'text' };

const NO_CONDITIONS: PackConditions = { hubFailure: null, recalledBatches: [] };

/** The user of a waiting bulk may have been deleted. */
export function packConditionsOf(account: SandboxAccount, user: SandboxUser | undefined): PackConditions {
  return { hubFailure: user?.hubFailure ?? account.hubFailure, recalledBatches: user?.recalledBatches ?? [] };
}

export function toStoredPack(
  pack: Pick<FoundPack, 'productCode' | 'heldBatchId' | 'decommissioning'>,
  candidates: readonly StoredBatch[],
): StoredPack | undefined {
  const batch = candidates.find(
    ({ productCode, batchId }) => productCode === pack.productCode && batchId === pack.heldBatchId,
  );
  return batch && { batch, decommissioning: pack.decommissioning };
}

/** The packs that one transaction asks about, read under the account's lock. Each decision sees those before it. */
export class LoadedPacks {
  readonly #changed = new Set<FoundPack>();
  readonly #faultsMet = new Set<Condition>();
  /** A fault counts calls, so all items of one bulk that name its pack get the same answer. */
  readonly #answersOfFaults = new Map<FoundPack, Decision>();
  readonly #packs = new Map<string, FoundPack>();
  readonly #batches: StoredBatch[] = [];

  private constructor() {}

  /** Reads the packs of several accounts in one statement. Both maps have the accounts' ids as keys. */
  static async loadEach(tx: Db, wanted: Map<string, readonly NamedPack[]>): Promise<Map<string, LoadedPacks>> {
    const loaded = new Map([...wanted.keys()].map((accountId) => [accountId, new LoadedPacks()]));
    if ([...wanted.values()].every((named) => named.length === 0)) return loaded;
    const found = await findPacksAndBatches(tx, wanted);
    const ofAccount = ({ accountId }: { accountId: string }): LoadedPacks => loaded.get(accountId) as LoadedPacks;
    for (const pack of found.packs) ofAccount(pack).#packs.set(pack.serialNumber, pack);
    for (const batch of found.batches) ofAccount(batch).#batches.push(batch);
    return loaded;
  }

  static async load(tx: Db, accountId: string, wanted: readonly NamedPack[]): Promise<LoadedPacks> {
    return (await LoadedPacks.loadEach(tx, new Map([[accountId, wanted]]))).get(accountId) as LoadedPacks;
  }

  decide(call: PackCall, now: Date, { hubFailure, recalledBatches } = NO_CONDITIONS): Decision {
    const { productCode, serialNumber } = call.request;
    const decision = this.decideByRules(call, now, recalledBatches);
    if (DECIDED_WITHOUT_HUB.includes(decision.code)) return decision;
    const pack = this.#packs.get(serialNumber);
    const ofFault = pack?.productCode === productCode ? this.#answerOfFault(pack, call.version) : undefined;
    if (ofFault) return ofFault;
    if (hubFailure && this.#isOfOtherMarket(productCode)) return { code: hubFailure, alert: false, state: 'UNKNOWN' };
    if (pack && decision.change) {
      pack.decommissioning = decision.change.decommissioning;
      this.#changed.add(pack);
    }
    return decision;
  }

  /** Stores no change, and meets no fault. */
  decideByRules(call: PackCall, now: Date, recalledBatches: readonly string[] = []): Decision {
    const { productCode, serialNumber } = call.request;
    const ofProduct = this.#batches
      .filter((batch) => batch.productCode === productCode)
      .map((batch) => (recalledBatches.includes(batch.batchId) ? { ...batch, recalled: true } : batch));
    const pack = this.#packs.get(serialNumber);
    return decide(call, { batches: ofProduct, pack: pack && toStoredPack(pack, ofProduct) }, now);
  }

  /** Call this when a single call has dispensed the pack. A pack loses only one reply. */
  meetLostReply(serialNumber: string): void {
    const pack = this.#packs.get(serialNumber);
    if (pack?.fault?.kind === 'LOST_REPLY') this.#meetFault(pack, 'LOST_REPLY', null);
  }

  /** For how many milliseconds these packs hold the result of their bulk. */
  meetSlowResult(sent: readonly NamedPack[]): number {
    let delayMs = 0;
    for (const { serialNumber } of sent) {
      const pack = this.#packs.get(serialNumber);
      if (pack?.fault?.kind !== 'SLOW_RESULT') continue;
      delayMs = Math.max(delayMs, pack.fault.delayMs);
      this.#meetFault(pack, 'SLOW_BULK', pack.fault);
    }
    return delayMs;
  }

  /** Gives the packs' faults that the call, or the chunk of a bulk, has met. They are named as the log shows them. */
  finishCall(): Condition[] {
    const met = [...this.#faultsMet];
    this.#faultsMet.clear();
    this.#answersOfFaults.clear();
    return met;
  }

  #answerOfFault(pack: FoundPack, version: Version): Decision | undefined {
    if (pack.fault?.kind === 'ANSWER' && !this.#answersOfFaults.has(pack)) {
      const answer = answerOfFault(pack.fault, version);
      this.#answersOfFaults.set(pack, answer);
      this.#meetFault(pack, isHubFailure(answer.code) ? 'HUB' : 'OUTAGE', faultAfterCall(pack.fault));
    }
    return this.#answersOfFaults.get(pack);
  }

  #meetFault(pack: FoundPack, shownAs: Condition, left: PackFault | null): void {
    // A mark in the log would reveal the pack's answer.
    if (pack.check !== 'ANSWERS') this.#faultsMet.add(shownAs);
    if (left === pack.fault) return;
    pack.fault = left;
    this.#changed.add(pack);
  }

  #isOfOtherMarket(productCode: string): boolean {
    return this.#batches.some((batch) => batch.intermarket && batch.productCode === productCode);
  }

  conditionsOn(sent: readonly NamedPack[], { hubFailure, recalledBatches }: PackConditions): Condition[] {
    const known = sent.flatMap(({ serialNumber }) => this.#packs.get(serialNumber) ?? []);
    const recalled = this.#batches.filter(
      (batch) => batch.recalledOnRequest || recalledBatches.includes(batch.batchId),
    );
    const conditions: Condition[] = [];
    if (hubFailure && sent.some(({ productCode }) => this.#isOfOtherMarket(productCode))) conditions.push('HUB');
    if (known.some((pack) => pack.decommissioning?.realAt)) conditions.push('AGED_PACK');
    if (known.some((pack) => toStoredPack(pack, recalled))) conditions.push('RECALL');
    return conditions;
  }

  isSecret(serialNumber: string): boolean {
    return this.#packs.get(serialNumber)?.secret === true;
  }

  setsBySerial(sent: readonly NamedPack[]): string[] {
    return [...new Set(sent.flatMap(({ serialNumber }) => this.#packs.get(serialNumber)?.setId ?? []))];
  }

  setsByBatchOrProduct(sent: readonly NamedPack[]): string[] {
    const byBatch = this.#batches.filter((batch) => sent.some(({ batchId }) => batchId === batch.batchId));
    const byProduct = this.#batches.filter((batch) =>
      sent.some(({ productCode }) => productCode === batch.productCode),
    );
    return [...new Set((byBatch.length > 0 ? byBatch : byProduct).map(({ setId }) => setId))];
  }

  /** The statement that stores what was decided, if anything changed. */
  static changes(loaded: LoadedPacks[]): SQL[] {
    const changed = loaded.flatMap((each) => [...each.#changed]);
    if (changed.length === 0) return [];
    // The text is built by hand, because an object with a new name for each property is slow.
    const byKey = changed.map(
      (pack) =>
        `${JSON.stringify(pack.accountId + pack.serialNumber)}:${JSON.stringify([pack.decommissioning, pack.fault])}`,
    );
    // As a subquery, or a kept plan would parse it again for each row.
    const values = sql`(select ${`{${byKey.join()}}`}::text::jsonb) -> (account_id || serial_number)`;
    // Each row is found on its own and without a join, which keeps the planner on the index however stale its statistics are.
    return [
      sql`update packs set (decommissioning, fault) = (
        select nullif(new -> 0, 'null'), nullif(new -> 1, 'null') from (select ${values} as new offset 0) as of_row)
      where ctid = any(array(
        select (select ctid from packs where account_id = given.account_id and serial_number = given.serial_number)
        from ${givenRows(PACK_KEY, changed)}))`,
    ];
  }
}
