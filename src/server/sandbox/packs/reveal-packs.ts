import { and, eq, inArray } from 'drizzle-orm';
import type { PackCode } from '../../../domain/gs1.ts';
import type { Db } from '../../platform/database/database.ts';
import { batches, packs } from '../tables.ts';

/** Ends the secrecy of these packs and their batches. The caller holds the account's lock. */
export async function revealPacks(tx: Db, accountId: string, labels: readonly PackCode[]): Promise<void> {
  const serials = labels.map(({ serialNumber }) => serialNumber);
  const productCodes = labels.map(({ productCode }) => productCode);
  await tx
    .update(packs)
    .set({ secret: false })
    .where(and(eq(packs.accountId, accountId), inArray(packs.serialNumber, serials)));
  await tx
    .update(batches)
    .set({ secret: false })
    .where(and(eq(batches.accountId, accountId), inArray(batches.productCode, productCodes)));
}
