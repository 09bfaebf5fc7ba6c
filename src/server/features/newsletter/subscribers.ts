import { and, eq, exists, inArray, isNull } from 'drizzle-orm';
import { sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { User } from '../accounts/account.ts';
import { invalidToken } from '../accounts/mailed-links.ts';
import { updateUser } from '../accounts/save-account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { registrations } from '../registration/tables.ts';

type Subscriber = Pick<User, 'id' | 'supplierId' | 'email'>;

/** An unsubscribe link contains its user in encrypted form, so it needs no database row and never expires. */
const KEY_NAME = 'unsubscribe-links';

/** The active users who want the newsletter and are accepted in one of the countries. An empty list means any country. */
export function findSubscribers(db: Db, countries: string[], userId?: string): Promise<Subscriber[]> {
  const isAccepted = and(
    eq(registrations.supplierId, users.supplierId),
    eq(registrations.status, 'ACCEPTED'),
    countries.length > 0 ? inArray(registrations.country, countries) : undefined,
  );
  return db
    .select({ id: users.id, supplierId: users.supplierId, email: users.email })
    .from(users)
    .innerJoin(suppliers, eq(suppliers.id, users.supplierId))
    .where(
      and(
        userId ? eq(users.id, userId) : undefined,
        eq(users.newsletter, true),
        isNull(suppliers.deactivatedAt),
        exists(db.select().from(registrations).where(isAccepted)),
      ),
    );
}

export async function unsubscribeToken({ keys }: Platform, { id, supplierId }: Subscriber): Promise<string> {
  return sealToken(await keys.symmetric(KEY_NAME), { id, supplierId });
}

export async function unsubscribe({ keys, transact }: Platform, token: string): Promise<void> {
  const user = unsealToken<Omit<Subscriber, 'email'>>(await keys.symmetric(KEY_NAME), token);
  if (!user) throw invalidToken();
  await transact((transaction) => updateUser(transaction, user, { newsletter: false }));
}
