import { bigint, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { z } from 'zod';
import type { testResult } from '../../../contract/call-log.ts';
import type { ContactForm, RequestStatus, SupportReply } from '../../../contract/support.ts';
import { id, time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';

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
    replies: jsonb().$type<SupportReply[]>().notNull().default([]),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.status, table.number)],
);
