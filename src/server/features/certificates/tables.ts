import { boolean, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { CertificateClaims } from '../../../contract/certificates.ts';
import { time } from '../../platform/database/columns.ts';
import { suppliers } from '../accounts/tables.ts';

export const certificates = pgTable('certificates', {
  id: uuid().primaryKey(),
  /** Null after the supplier's account is deleted. The certificate is kept. */
  supplierId: uuid().references(() => suppliers.id, { onDelete: 'set null' }),
  claims: jsonb().$type<CertificateClaims>().notNull(),
  jws: text().notNull(),
  listed: boolean().notNull().default(false),
  issuedAt: time().notNull(),
  revokedAt: time(),
});
