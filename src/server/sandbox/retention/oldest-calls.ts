import { sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { BODY_BYTES } from '../log/stored-bodies.ts';
import { callBodies, callSets, calls } from '../tables.ts';

/** Most logs have nothing due, which a short first page shows. */
const FIRST_PAGE = 8;
const LARGEST_PAGE = 1000;

export interface Due {
  /** Calls that are older than this are due for deletion. */
  before: Date;
  /** Calls up to this number are also due. */
  upTo: number;
  /** The call with this number, and all later calls, are never due. */
  stopAt: number;
  /** A call that is dated after this was logged while a clock was ahead. It is kept, and does not end the search. */
  latest: Date;
}

export type DueCall = { number: number; bytes: number; isHeld: boolean };

/** The due rows of `table`, oldest first. Numbers rise with time, so the search ends at the first call that is not due. */
export async function* oldestCalls(
  db: Db,
  table: typeof calls | typeof callBodies,
  accountId: string,
  { before, upTo, stopAt, latest }: Due,
  heldSetIds: string[],
): AsyncGenerator<DueCall[]> {
  const ofCall = sql`account_id = ${accountId} and number = page.number`;
  for (let last = 0, size = FIRST_PAGE; ; size = Math.min(size * 5, LARGEST_PAGE)) {
    // Each call is looked up separately, because a join would be planned with outdated statistics.
    const { rows } = await db.execute<DueCall & { isDue: boolean; isAhead: boolean | null }>(sql`
      select number::float8, bytes,
        number <= ${upTo} or coalesce((select at < ${before.toISOString()} from ${calls} where ${ofCall}), true) as "isDue",
        (select at > ${latest.toISOString()} from ${calls} where ${ofCall}) as "isAhead",
        (select true from ${callSets} where ${ofCall} and set_id::text = any(${sql.param(heldSetIds)}::text[]) limit 1) is not null as "isHeld"
      from (
        select number, ${table === callBodies ? BODY_BYTES : sql`0`} as bytes from ${table}
        where account_id = ${accountId} and number > ${last} and number < ${stopAt} order by number limit ${size}
      ) as page order by page.number`);
    const firstKept = rows.findIndex(({ isDue, isAhead }) => !isDue && !isAhead);
    const walked = firstKept < 0 ? rows : rows.slice(0, firstKept);
    yield walked.filter(({ isDue }) => isDue);
    if (walked.length < size) return;
    last = (walked.at(-1) as DueCall).number;
  }
}
