import { join } from 'node:path';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { SECOND } from '../../../domain/time.ts';

interface RowsResult extends PgQueryResultHKT {
  type: Record<'rows', this['row'][]>;
}

/** The handle outside a transaction, or the one inside. The outer handle throws if it is used inside a transaction. */
export type Db = PgDatabase<RowsResult>;

export interface Database {
  db: Db;
  /** Sends these messages to every instance that listens. */
  notify(payloads: string[]): Promise<unknown>;
  /** Receives what any instance sends with `notify`. `onGap` is called after a lost connection, when some may have been missed. */
  listen(onMessage: (payload: string) => void, onGap: () => void): Promise<void>;
  /** Runs work, such as installing content, that only one caller in all instances may do at a time. */
  exclusively<T>(name: string, work: () => Promise<T>): Promise<T>;
  /** Long work calls this between its transactions. If all callers share one connection, it lets the others finish first. */
  waitForOtherCallers(): Promise<void>;
  close(): Promise<void>;
}

/** Every instance shares this advisory lock while it listens. */
export const RUNNING_LOCK = `hashtext('nmvs-portal running')`;
export const DRIZZLE_OPTIONS = { casing: 'snake_case' } as const;

/** Query plans are cached only this long, because a plan for a small table is slow once the table has grown. */
export const PLAN_LIFE = 2 * SECOND;

export const embeddedFolder = (dataDir: string): string => join(dataDir, 'database');

/** The row of a statement that always gives one. */
export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error('The statement gave no row.');
  return row;
}
