import { eq, sql } from 'drizzle-orm';
import { invalidInput } from '../../../contract/errors.ts';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { normalisePhone } from '../../../contract/phone.ts';
import type { CountrySettings } from '../../../contract/site.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { revisionOfCountry, saveCountry } from './countries.ts';
import { countries } from './tables.ts';

/** The number is shown as it was typed and is dialled by its digits, so words and extensions do not belong in it. */
const DIALLED = /^[+(]{0,2}\d[\d ()./\p{Pd}]+$/u;

function problemWithNewCode(code: string): string | false {
  if (code === 'gb') return 'The United Kingdom has the code uk in this portal.';
  return !isoCountryName(code) && `No country has the code ${code}. Use its two letters from ISO 3166, such as dk.`;
}

/** A code or a phone number that is already stored is not checked again, so that every stored country can be edited. */
export async function changeCountry(
  transaction: Transaction,
  actor: string,
  code: string,
  { revision, ...given }: CountrySettings & { revision?: string },
): Promise<void> {
  const { tx } = transaction;
  // A new country has no row to lock. This mode still lets other transactions read and refer to countries.
  await tx.execute(sql`lock table ${countries} in share row exclusive mode`);
  const [stored] = await tx.select().from(countries).where(eq(countries.code, code));
  const { phone } = given;
  const problems = Object.entries({
    code: stored ? revision === '' && 'This country is in the list already.' : problemWithNewCode(code),
    phone: phone && phone !== stored?.phone && !(DIALLED.test(phone) && normalisePhone(phone, code)) && MESSAGES.phone,
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  if (problems.length > 0) throw invalidInput(Object.fromEntries(problems));
  if (stored) refuseIfChanged(revision, revisionOfCountry(stored));
  await saveCountry(transaction, actor, code, given);
}
