import { type SQL, sql } from 'drizzle-orm';
import type { Condition } from '../../../contract/conditions.ts';
import { type Decision, decide, type PackCall, type StoredPack } from '../../../domain/decide.ts';
import type { Db } from '../../platform/database/database.ts';
import type { NamedPack } from '../messages/summary.ts';
import { packs } from '../tables.ts';
import { type FoundPack, findPacksAndBatches, type StoredBatch } from './find-packs.ts';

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

  private constructor(
    private readonly accountId: string,
    private readonly packs: Map<string, FoundPack>,
    private readonly batches: StoredBatch[],
  ) {}

  static async load(tx: Db, accountId: string, wanted: readonly NamedPack[]): Promise<LoadedPacks> {
    if (wanted.length === 0) return new LoadedPacks(accountId, new Map(), []);
    const found = await findPacksAndBatches(tx, accountId, wanted);
    return new LoadedPacks(accountId, new Map(found.packs.map((pack) => [pack.serialNumber, pack])), found.batches);
  }

  decide(call: PackCall, now: Date): Decision {
    const { productCode, serialNumber } = call.request;
    const ofProduct = this.batches.filter((batch) => batch.productCode === productCode);
    const pack = this.packs.get(serialNumber);
    const decision = decide(call, { batches: ofProduct, pack: pack && toStoredPack(pack, ofProduct) }, now);
    if (pack && decision.change) {
      pack.decommissioning = decision.change.decommissioning;
      this.#changed.add(pack);
    }
    return decision;
  }

  conditionsOn(sent: readonly NamedPack[]): Condition[] {
    const known = sent.flatMap(({ serialNumber }) => this.packs.get(serialNumber) ?? []);
    const recalled = this.batches.filter((batch) => batch.recalledOnRequest);
    const conditions: Condition[] = [];
    if (known.some((pack) => pack.decommissioning?.realAt)) conditions.push('AGED_PACK');
    if (known.some((pack) => toStoredPack(pack, recalled))) conditions.push('RECALL');
    return conditions;
  }

  setsBySerial(sent: readonly NamedPack[]): string[] {
    return [...new Set(sent.flatMap(({ serialNumber }) => this.packs.get(serialNumber)?.setId ?? []))];
  }

  setsByBatchOrProduct(sent: readonly NamedPack[]): string[] {
    const byBatch = this.batches.filter((batch) => sent.some(({ batchId }) => batchId === batch.batchId));
    const byProduct = this.batches.filter((batch) => sent.some(({ productCode }) => productCode === batch.productCode));
    return [...new Set((byBatch.length > 0 ? byBatch : byProduct).map(({ setId }) => setId))];
  }

  /** The statement that stores what was decided, if anything changed. */
  changes(): SQL[] {
    if (this.#changed.size === 0) return [];
    const states = Object.fromEntries([...this.#changed].map((pack) => [pack.serialNumber, pack.decommissioning]));
    // As a subquery, or a kept plan would parse it again for each row.
    const given = sql`(select ${JSON.stringify(states)}::text::jsonb)`;
    // Each row is found on its own, which keeps the planner on the index however stale its statistics are.
    return [
      sql`update ${packs} set decommissioning = nullif(${given} -> serial_number, 'null')
      where ctid = any(array(
        select (select ctid from ${packs} where account_id = ${this.accountId} and serial_number = wanted)
        from unnest(${sql.param(Object.keys(states))}::text[]) as wanted))`,
    ];
  }
}
