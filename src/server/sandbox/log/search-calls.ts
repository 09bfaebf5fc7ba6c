// A whole serial number or id is found through an index. Any other text is compared with each call.
import { and, eq, or, type SQL, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { callItems, calls, diagnoses, unansweredPacks } from '../tables.ts';
import { callOfTransactionId, commonStartOfIds, transactionIdIn } from '../transaction-id.ts';

/** A shorter text would be the start of too many ids. */
const MIN_ID_START = 4;
const MOST_ITEMS_BY_START = 10_000;

/** A query for the column `wanted`. Each part of the union uses its own index. An OR would use none of them. */
export function callsWithWholeText(accountId: string, text: string): SQL {
  const byId = callOfTransactionId(transactionIdIn(text));
  return sql`select number as wanted from ${callItems} where account_id = ${accountId} and serial_number = ${text}
    union select number from ${unansweredPacks} where account_id = ${accountId} and serial_number = ${text}
    union select number from ${diagnoses} where account_id = ${accountId} and intended_serial = ${text}
    union select number from ${callItems} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and client_trx_id = ${text}
    union select number from ${calls} where account_id = ${accountId} and number = ${byId?.number ?? 0} and nmvs_trx_id = ${byId?.nmvsTrxId ?? ''}`;
}

/** The mixed bulks with an item whose own ClientTrxId starts with this text. Such an id has no character above ~. */
async function bulksWithIdStart(db: Db, accountId: string, text: string): Promise<number[]> {
  const { clientTrxId, number } = callItems;
  const rows = await db
    .select({ number })
    .from(callItems)
    .where(
      and(eq(callItems.accountId, accountId), sql`${clientTrxId} ~>=~ ${text} and ${clientTrxId} ~<~ ${`${text}~`}`),
    )
    .limit(MOST_ITEMS_BY_START);
  return [...new Set(rows.map((row) => row.number))];
}

/** A condition on `calls`: an id starts with the text, or the SubUserId, software name and version contain it. */
export async function hasPartOfText(db: Db, accountId: string, text: string): Promise<SQL | undefined> {
  const ofSender = containsText([calls.subUserId, calls.softwareName, calls.softwareVersion], text);
  if (text.length < MIN_ID_START) return ofSender;
  const idStart = commonStartOfIds(transactionIdIn(text));
  const bulkNumbers = (await bulksWithIdStart(db, accountId, text)).map(String);
  return or(
    sql`starts_with(lower(${calls.clientTrxId}), ${text.toLowerCase()})`,
    idStart.length >= MIN_ID_START ? sql`starts_with(${calls.nmvsTrxId}, ${idStart})` : undefined,
    bulkNumbers.length > 0 ? sql`${calls.number} = any(${sql.param(bulkNumbers)}::text[]::bigint[])` : undefined,
    ofSender,
  );
}
