// Rows come as one JSON value, so that one statement can give packs and batches, and 1,000 rows are read quickly.
// Each value is looked up separately. With a long list, the planner would read all of the account's rows.
import { type SQL, sql } from 'drizzle-orm';
import { type Db, only } from '../../platform/database/database.ts';
import { givenRows } from '../../platform/database/given-rows.ts';
import { runRepeated } from '../../platform/database/repeated.ts';
import type { NamedPack } from '../messages/summary.ts';
import type { batches, packs } from '../tables.ts';

export type StoredBatch = typeof batches.$inferSelect;
export type FoundPack = Omit<typeof packs.$inferSelect, 'position' | 'scenario'>;

/** What was sent, by the id of each account. */
type Sent<Field extends keyof NamedPack> = ReadonlyMap<string, readonly Pick<NamedPack, Field>[]>;

const WANTED = { owner: 'uuid', wanted: 'text' };

function distinct<Field extends keyof NamedPack>(sent: Sent<Field>, field: Field): SQL {
  const rows: { owner: string; wanted: unknown }[] = [];
  for (const [owner, named] of sent)
    for (const wanted of new Set(named.map((pack) => pack[field]))) if (wanted) rows.push({ owner, wanted });
  return givenRows(WANTED, rows);
}

function packsOf(sent: Sent<'serialNumber'>): SQL {
  return sql`select coalesce(json_agg(pack), '[]') from ${distinct(sent, 'serialNumber')} cross join lateral (
      select account_id as "accountId", serial_number as "serialNumber", set_id as "setId", product_code as "productCode",
        batch_id as "batchId", expiry_date as "expiryDate", held_batch_id as "heldBatchId", decommissioning, "check", fault, secret
      from packs where account_id = owner and serial_number = wanted limit 1
    ) as pack`;
}

const BATCH_COLUMNS = sql.raw(`account_id as "accountId", product_code as "productCode", batch_id as "batchId",
  set_id as "setId", expiry_date as "expiryDate", recalled, recalled_on_request as "recalledOnRequest", withdrawn,
  intermarket, scheme, nhrn, secret`);

function batchesOf(sent: Sent<'productCode' | 'batchId'>): SQL {
  return sql`select coalesce(json_agg(batch), '[]') from (
      select found.* from ${distinct(sent, 'productCode')} cross join lateral (
        select ${BATCH_COLUMNS} from batches where account_id = owner and product_code = wanted offset 0) as found
      union select found.* from ${distinct(sent, 'batchId')} cross join lateral (
        select ${BATCH_COLUMNS} from batches where account_id = owner and batch_id = wanted offset 0) as found
    ) as batch`;
}

export async function findPacks(db: Db, accountId: string, serials: string[]): Promise<FoundPack[]> {
  const sent = new Map([[accountId, serials.map((serialNumber) => ({ serialNumber }))]]);
  const { rows } = await db.execute<{ packs: FoundPack[] }>(sql`select (${packsOf(sent)}) as packs`);
  return only(rows).packs;
}

/** The packs of these serials, and the batches that share a product code or a batch id with what was sent. */
export async function findPacksAndBatches(
  db: Db,
  sent: Sent<'serialNumber' | 'productCode' | 'batchId'>,
): Promise<{ packs: FoundPack[]; batches: StoredBatch[] }> {
  return only(await runRepeated(db, sql`select (${packsOf(sent)}) as packs, (${batchesOf(sent)}) as batches`));
}
