import { and, eq, isNull, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { webAddress } from '../../../contract/fields.ts';
import type { Db } from '../../platform/database/database.ts';
import { IS_CONTACT } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { registrations } from './tables.ts';

/** Unrelated people share these mail providers, so the domain does not identify a company. */
const PUBLIC_MAIL =
  /^(gmail|googlemail|outlook|hotmail|live|yahoo|icloud|proton|protonmail|gmx|aol|orange|wp|sapo|libero|inbox|telenet|skynet)\./;
const LEGAL_FORMS =
  '\\m(ab|ag|as|bv|bvba|gmbh|inc|kft|lda|limited|ltd|nv|oy|plc|sa|sarl|sas|sia|sl|sp z oo|spa|sprl|srl|uab)\\M';

const companyKey = (name: SQLWrapper | string): SQL =>
  sql`nullif(regexp_replace(regexp_replace(replace(lower(${name}::text), '.', ''), ${LEGAL_FORMS}, '', 'g'), '[[:space:][:punct:]]', '', 'g'), '')`;
const siteKey = (url: SQLWrapper | string | null): SQL => sql`substring(${url}::text from '//(?:www\\.)?([^/]+)')`;

type Details = Partial<Record<'companyName' | 'email' | 'phone' | 'website', string | undefined>>;

/** Returns the signs that a supplier and its contact person are the same company. Each has the label that a reviewer sees. */
export function duplicateSignsOf({
  companyName = '',
  email = '',
  phone,
  website,
}: Details): [label: string, test: SQL][] {
  const domain = email.toLowerCase().split('@')[1]?.trim() ?? '';
  return [
    ['company name', sql`${companyKey(suppliers.companyName)} = ${companyKey(companyName)}`],
    ['e-mail domain', sql`split_part(${users.email}, '@', 2) = ${PUBLIC_MAIL.test(domain) ? null : domain}`],
    ['phone number', sql`${suppliers.details} ->> 'phone' = ${phone ?? null}`],
    ['website', sql`${siteKey(sql`(${suppliers.details} ->> 'website')`)} = ${siteKey(website ?? null)}`],
  ];
}

/** Only a company that can sign in counts, because no other could invite anyone. */
export async function seemsToExist(db: Db, { companyName, email, website }: Details): Promise<boolean> {
  const signs = duplicateSignsOf({ companyName, email, website: webAddress.safeParse(website).data });
  const matches = await db
    .select({ id: suppliers.id })
    .from(suppliers)
    .innerJoin(users, IS_CONTACT)
    .innerJoin(registrations, and(eq(registrations.supplierId, suppliers.id), eq(registrations.status, 'ACCEPTED')))
    .where(and(isNull(suppliers.deactivatedAt), or(...signs.map(([, test]) => test))))
    .limit(1);
  return matches.length > 0;
}
