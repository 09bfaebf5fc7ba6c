import type { Db } from '../../platform/database/database.ts';
import type { User } from '../accounts/account.ts';
import { addressesOf } from '../accounts/remove-account.ts';
import { addressesOfStaff } from '../staff/former-addresses.ts';

/** A supplier can claim any address. One that staff have or had is left out, so that their data is not touched. */
export async function ownAddresses(db: Db, user: User): Promise<string[]> {
  const claimed = await addressesOf(db, user);
  const ofStaff = await addressesOfStaff(db, claimed);
  return claimed.filter((address) => !ofStaff.includes(address));
}
