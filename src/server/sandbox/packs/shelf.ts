import { and, eq, or, type SQL, sql } from 'drizzle-orm';
import type { Condition } from '../../../contract/conditions.ts';
import { type Decision, decide, type HeldPack, type PackCall } from '../../../domain/decide.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Clues } from '../soap/salvage.ts';
import { batches, packs } from '../tables.ts';

type StoredBatch = typeof batches.$inferSelect;
type ShelvedPack = Pick<
  typeof packs.$inferSelect,
  'serialNumber' | 'setId' | 'productCode' | 'heldBatchId' | 'decommissioning'
>;

function anyOf(values: (string | undefined)[]): SQL {
  return sql`any(${sql.param([...new Set(values)].filter(Boolean))}::text[])`;
}

export function heldPack(
  pack: Omit<ShelvedPack, 'serialNumber' | 'setId'>,
  candidates: readonly StoredBatch[],
): HeldPack | undefined {
  const batch = candidates.find(
    ({ productCode, batchId }) => productCode === pack.productCode && batchId === pack.heldBatchId,
  );
  return batch && { batch, decommissioning: pack.decommissioning };
}

/** The packs that one transaction asks about, read under the account's lock. Each decision sees those before it. */
export class Shelf {
  readonly #changed = new Set<ShelvedPack>();

  private constructor(
    private readonly accountId: string,
    private readonly packs: Map<string, ShelvedPack>,
    private readonly batches: StoredBatch[],
  ) {}

  static async load(tx: Db, accountId: string, wanted: Clues['packs']): Promise<Shelf> {
    if (wanted.length === 0) return new Shelf(accountId, new Map(), []);
    const { serialNumber, setId, productCode, heldBatchId, decommissioning } = packs;
    const foundPacks = await tx
      .select({ serialNumber, setId, productCode, heldBatchId, decommissioning })
      .from(packs)
      .where(and(eq(packs.accountId, accountId), eq(serialNumber, anyOf(wanted.map((pack) => pack.serialNumber)))));
    const isNamed = or(
      eq(batches.productCode, anyOf(wanted.map((pack) => pack.productCode))),
      eq(batches.batchId, anyOf(wanted.map((pack) => pack.batchId))),
    );
    const foundBatches = await tx
      .select()
      .from(batches)
      .where(and(eq(batches.accountId, accountId), isNamed));
    return new Shelf(accountId, new Map(foundPacks.map((pack) => [pack.serialNumber, pack])), foundBatches);
  }

  decide(call: PackCall, now: Date): Decision {
    const { productCode, serialNumber } = call.request;
    const ofProduct = this.batches.filter((batch) => batch.productCode === productCode);
    const pack = this.packs.get(serialNumber);
    const decision = decide(call, { batches: ofProduct, pack: pack && heldPack(pack, ofProduct) }, now);
    if (pack && decision.change) {
      pack.decommissioning = decision.change.decommissioning;
      this.#changed.add(pack);
    }
    return decision;
  }

  conditionsOn(sent: Clues['packs']): Condition[] {
    const known = sent.flatMap(({ serialNumber }) => this.packs.get(serialNumber) ?? []);
    const recalled = this.batches.filter((batch) => batch.recalledOnRequest);
    const conditions: Condition[] = [];
    if (known.some((pack) => pack.decommissioning?.realAt)) conditions.push('AGED_PACK');
    if (known.some((pack) => heldPack(pack, recalled))) conditions.push('RECALL');
    return conditions;
  }

  setsBySerial(sent: Clues['packs']): string[] {
    return [...new Set(sent.flatMap(({ serialNumber }) => this.packs.get(serialNumber)?.setId ?? []))];
  }

  setsByBatchOrProduct(sent: Clues['packs']): string[] {
    const byBatch = this.batches.filter((batch) => sent.some(({ batchId }) => batchId === batch.batchId));
    const byProduct = this.batches.filter((batch) => sent.some(({ productCode }) => productCode === batch.productCode));
    return [...new Set((byBatch.length > 0 ? byBatch : byProduct).map(({ setId }) => setId))];
  }

  /** The statement that stores what was decided, if anything changed. */
  changes(): SQL | undefined {
    if (this.#changed.size === 0) return undefined;
    const changed = [...this.#changed];
    const serials = sql.param(changed.map((pack) => pack.serialNumber));
    const states = sql.param(changed.map((pack) => pack.decommissioning && JSON.stringify(pack.decommissioning)));
    // The look-up by array keeps the planner on the index, however stale its statistics are.
    return sql`update ${packs} set decommissioning = (${states}::text[])[array_position(${serials}::text[], serial_number)]::jsonb
      where account_id = ${this.accountId} and serial_number = any(${serials}::text[])`;
  }
}
