// Rows come as one JSON value, so that one statement can give packs and batches, and 1,000 rows are read quickly.
import { type SQL, sql } from 'drizzle-orm';
import { type Db, only } from '../../platform/database/database.ts';
import { runRepeated } from '../../platform/database/repeated.ts';
import type { NamedPack } from '../messages/summary.ts';
import { batches, packs } from '../tables.ts';

export type StoredBatch = typeof batches.$inferSelect;
export type FoundPack = Omit<typeof packs.$inferSelect, 'accountId' | 'position' | 'scenario'>;

function listOf(values: (string | undefined)[]): SQL {
  return sql`${sql.param([...new Set(values)].filter(Boolean))}::text[]`;
}

/** Each serial number is looked up separately. With a long list, the planner would read all of the account's packs. */
function packsOf(accountId: string, serials: (string | undefined)[]): SQL {
  return sql`select coalesce(json_agg(pack), '[]') from unnest(${listOf(serials)}) as wanted cross join lateral (
      select serial_number as "serialNumber", set_id as "setId", product_code as "productCode", batch_id as "batchId",
        expiry_date as "expiryDate", held_batch_id as "heldBatchId", decommissioning, "check", fault, secret
      from ${packs} where account_id = ${accountId} and serial_number = wanted limit 1
    ) as pack`;
}

function batchesOf(accountId: string, sent: readonly NamedPack[]): SQL {
  return sql`select coalesce(json_agg(batch), '[]') from (
      select account_id as "accountId", product_code as "productCode", batch_id as "batchId", set_id as "setId",
        expiry_date as "expiryDate", recalled, recalled_on_request as "recalledOnRequest", withdrawn, intermarket,
        scheme, nhrn, secret
      from ${batches} where account_id = ${accountId} and (
        product_code = any(${listOf(sent.map(({ productCode }) => productCode))})
        or batch_id = any(${listOf(sent.map(({ batchId }) => batchId))}))
    ) as batch`;
}

export async function findPacks(db: Db, accountId: string, serials: string[]): Promise<FoundPack[]> {
  const { rows } = await db.execute<{ packs: FoundPack[] }>(sql`select (${packsOf(accountId, serials)}) as packs`);
  return only(rows).packs;
}

/** The packs of these serials, and the batches that share a product code or a batch id with what was sent. */
export async function findPacksAndBatches(
  db: Db,
  accountId: string,
  sent: readonly NamedPack[],
): Promise<{ packs: FoundPack[]; batches: StoredBatch[] }> {
  const serials = sent.map(({ serialNumber }) => serialNumber);
  const both = sql`select (${packsOf(accountId, serials)}) as packs, (${batchesOf(accountId, sent)}) as batches`;
  return only(await runRepeated(db, both));
}
