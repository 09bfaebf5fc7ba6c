import { bigint, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { z } from 'zod';
import type { testResult } from '../../../contract/call-log.ts';
import type { ContactForm, RequestStatus, SupportReply } from '../../../contract/support.ts';
import { id, time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';

/** `userId` names the company's person who wrote a reply. That person may have left. */
export type StoredReply = SupportReply & { userId?: string | undefined };

export const supportRequests = pgTable(
  'support_requests',
  {
    id: id(),
    number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
    reference: text().notNull().unique(),
    /** Null for a guest's request. */
    supplierId: uuid().references(() => suppliers.id, { onDelete: 'cascade' }),
    country: text().notNull(),
    status: text().$type<RequestStatus>().notNull(),
    form: jsonb().$type<ContactForm>().notNull(),
    /** A copy of the call. It is kept after the call is deleted from the log. */
    transaction: jsonb().$type<z.input<typeof testResult>>(),
    replies: jsonb().$type<StoredReply[]>().notNull().default([]),
    /** The size of all files in `replies`. */
    fileBytes: integer().notNull().default(0),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.status, table.number), index().on(table.supplierId)],
);
export type SupportRequest = typeof supportRequests.$inferSelect;
