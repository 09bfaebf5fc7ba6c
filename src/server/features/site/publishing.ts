// News and documents have a list of countries. An empty list means every country.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { invalidInput } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { isCountryOf, listCountries } from './countries.ts';

export function isShownIn(countries: SQLWrapper, codes: string[]): SQL {
  return sql`(${countries} = '[]' or ${countries} ?| ${sql.param(codes)}::text[])`;
}

/** A reviewer may change only what is shown in its own countries and nowhere else. */
export function isEditableBy({ role, countries: own }: StaffCaller, countries: SQLWrapper): SQL {
  return role === 'ADMIN'
    ? sql`true`
    : sql`(${countries} <> '[]' and ${countries} <@ to_jsonb(${sql.param(own)}::text[]))`;
}

export async function assertMayPublishIn(db: Db, editor: StaffCaller, codes: string[]): Promise<void> {
  const allowed = (await listCountries(db)).map(({ code }) => code).filter((code) => isCountryOf(editor, code));
  if (codes.length === 0 && editor.role !== 'ADMIN')
    throw invalidInput({
      countries: 'Choose at least one of your countries. Only an administrator can publish for all.',
    });
  if (codes.some((code) => !allowed.includes(code)))
    throw invalidInput({ countries: `Allowed: ${allowed.join(', ')}.` });
}
