import { bigint, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { bytes, id, time } from './database/columns.ts';

export const keys = pgTable('keys', {
  name: text().primaryKey(),
  sealed: bytes().notNull(),
});

export const jobs = pgTable(
  'jobs',
  {
    id: id(),
    number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
    name: text().notNull(),
    /** Set for a recurring job, of which there is one row for all instances. */
    recurringKey: text().unique(),
    /** The id of the item that the job belongs to, if that item counts or cancels its jobs. */
    itemId: uuid(),
    sealedPayload: bytes().notNull(),
    runAt: time().notNull(),
    leasedUntil: time(),
    attempts: integer().notNull().default(0),
    lastError: text(),
    failedAt: time(),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.runAt), index().on(table.itemId)],
);

export const throttles = pgTable('throttles', {
  key: text().primaryKey(),
  hits: integer().notNull(),
  endsAt: time().notNull(),
});

export const auditTrail = pgTable(
  'audit_trail',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedByDefaultAsIdentity(),
    at: time().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    subject: text().notNull(),
    details: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index().on(table.subject, table.id)],
);

export const fileParts = pgTable(
  'file_parts',
  { fileId: uuid().notNull(), position: integer().notNull(), content: bytes().notNull() },
  (table) => [primaryKey({ columns: [table.fileId, table.position] })],
);
