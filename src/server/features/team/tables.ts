import { pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { TeamRole } from '../../../contract/roles.ts';
import { id, time } from '../../platform/database/columns.ts';
import { suppliers, users } from '../accounts/tables.ts';

/** An invited person has no row in `users` until the invitation is accepted. */
export const invitations = pgTable(
  'invitations',
  {
    id: id(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    email: text().notNull(),
    role: text().$type<TeamRole>().notNull(),
    tokenHash: text().notNull().unique(),
    /** The invitation ends with that owner's right to invite. Null if an administrator sent it. */
    invitedBy: uuid().references(() => users.id, { onDelete: 'cascade' }),
    expiresAt: time().notNull(),
  },
  (table) => [unique().on(table.supplierId, table.email)],
);
export type Invitation = typeof invitations.$inferSelect;
