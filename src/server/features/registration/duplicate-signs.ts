import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Account } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';

/** Unrelated people share these mail providers, so the domain does not identify a company. */
const PUBLIC_MAIL =
  /^(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|proton|protonmail|gmx|aol|orange|wp|sapo|libero|inbox|telenet|skynet)\./;
const LEGAL_FORMS =
  '\\m(ab|ag|as|bv|bvba|gmbh|inc|kft|lda|limited|ltd|nv|oy|plc|sa|sarl|sas|sia|sl|sp z oo|spa|sprl|srl|uab)\\M';

const companyKey = (name: SQLWrapper | string): SQL =>
  sql`nullif(regexp_replace(regexp_replace(replace(lower(${name}::text), '.', ''), ${LEGAL_FORMS}, '', 'g'), '[[:space:][:punct:]]', '', 'g'), '')`;
const siteKey = (url: SQLWrapper | string | null): SQL => sql`substring(${url}::text from '//(?:www\\.)?([^/]+)')`;

/** Returns the signs that another registration belongs to the same company. Each has the label that a reviewer sees. */
export function duplicateSignsOf({ user, supplier }: Account): [label: string, test: SQL][] {
  const { phone, website = null } = supplier.details;
  const domain = user.email.split('@')[1] ?? '';
  return [
    ['company name', sql`${companyKey(suppliers.companyName)} = ${companyKey(supplier.companyName)}`],
    ['e-mail domain', sql`split_part(${users.email}, '@', 2) = ${PUBLIC_MAIL.test(domain) ? null : domain}`],
    ['phone number', sql`${suppliers.details} ->> 'phone' = ${phone}`],
    ['website', sql`${siteKey(sql`(${suppliers.details} ->> 'website')`)} = ${siteKey(website)}`],
  ];
}
