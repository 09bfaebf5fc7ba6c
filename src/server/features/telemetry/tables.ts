import { bigint, index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { TelemetryEvent } from '../../../contract/live.ts';
import { time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';

export const telemetry = pgTable(
  'telemetry',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedByDefaultAsIdentity(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    country: text().notNull(),
    kind: text().$type<TelemetryEvent['kind']>().notNull(),
    name: text().notNull(),
    at: time().notNull(),
  },
  (table) => [index().on(table.kind, table.at), index().on(table.supplierId, table.id)],
);
