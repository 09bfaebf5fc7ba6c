import { eq } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import type { Transaction } from '../../platform/transact.ts';
import { suspendAccount } from '../../sandbox/account.ts';
import { ownersAmong, type User } from './account.ts';
import { lockCompany } from './lock-company.ts';
import { endSignIns } from './sessions.ts';
import { suppliers } from './tables.ts';

/** Returns the company's owners, or undefined if the account was already in that state. */
export async function setActiveWithoutMail(
  transaction: Transaction,
  actor: string,
  supplierId: string,
  active: boolean,
): Promise<User[] | undefined> {
  const { tx, now, audit, publish } = transaction;
  const { supplier, people } = found(await lockCompany(tx, supplierId), 'Supplier');
  if ((supplier.deactivatedAt === null) === active) return undefined;
  await tx
    .update(suppliers)
    .set({ deactivatedAt: active ? null : now })
    .where(eq(suppliers.id, supplierId));
  await suspendAccount(transaction, supplierId, !active);
  for (const { id } of people) await endSignIns(tx, id);
  publish(supplierId, 'team');
  audit(actor, active ? 'supplier.activated' : 'supplier.deactivated', supplierId);
  publish('staff', 'registrations');
  return ownersAmong(people);
}
