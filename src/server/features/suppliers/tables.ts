import { bigint, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { id, time } from '../../platform/database/columns.ts';
import { baselines } from '../baseline/tables.ts';
import { registrations } from '../registration/tables.ts';

/** A cache of the grading, so that a list need not read logs. `steps.ts` renews a row when its run has changed. */
export const baselineSteps = pgTable('baseline_steps', {
  baselineId: uuid()
    .primaryKey()
    .references(() => baselines.id, { onDelete: 'cascade' }),
  /** What was graded: this revision of this run, with the account's calls up to this number. */
  setId: uuid().notNull(),
  revision: integer().notNull(),
  upTo: bigint({ mode: 'number' }).notNull(),
  passed: integer().notNull(),
  total: integer().notNull(),
  /** The time of the newest call that a passed step cites. */
  passedAt: time(),
});

export const reminders = pgTable(
  'reminders',
  {
    id: id(),
    registrationId: uuid()
      .notNull()
      .references(() => registrations.id, { onDelete: 'cascade' }),
    sentBy: text().notNull(),
    message: text().notNull(),
    at: time().notNull(),
  },
  (table) => [index().on(table.registrationId, table.at)],
);
