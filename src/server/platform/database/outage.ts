import { sql } from 'drizzle-orm';
import { SECOND } from '../../../domain/time.ts';
import type { Db } from './database.ts';

/** PostgreSQL's classes for connections, resources (a full disk), shutdown and I/O; then the network's own codes. */
const OUTAGE_CODE = /^(08|53|57P|58|25P03|ECONN|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)/;
/** The driver gives these no code. */
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

const ANSWER_WITHIN = 5 * SECOND;

/** Whether a statement failed because the database is away or full, and not by a fault of the product. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = 'code' in error ? String(error.code) : '';
  return OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message) || isOutage(error.cause);
}

/** A database that hangs is as good as away. */
export function databaseAnswers(db: Db): Promise<boolean> {
  return new Promise((resolve) => {
    const deadline = setTimeout(resolve, ANSWER_WITHIN, false);
    db.execute(sql`select 1`)
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(deadline));
  });
}
