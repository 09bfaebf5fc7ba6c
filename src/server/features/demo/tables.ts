import { bigint, pgTable, text } from 'drizzle-orm/pg-core';
import { time } from '../../platform/database/columns.ts';

export const demoMail = pgTable('demo_mail', {
  id: bigint({ mode: 'number' }).primaryKey().generatedByDefaultAsIdentity(),
  to: text().notNull(),
  subject: text().notNull(),
  text: text().notNull(),
  html: text().notNull(),
  sentAt: time().notNull(),
});
