import { bigint, boolean, text } from 'drizzle-orm/pg-core';
import { id, time } from './columns.ts';

/** The columns of a table whose items may be shipped with the product, and changed by staff. */
export const shippedItemColumns = () => ({
  id: id(),
  /** Identifies a shipped item across releases. */
  guid: text().notNull().unique(),
  shippedDigest: text(),
  /** Set once staff have changed the item. Upgrades do not overwrite it after that. */
  edited: boolean().notNull(),
  number: bigint({ mode: 'number' }).generatedByDefaultAsIdentity(),
  updatedAt: time().notNull(),
});
