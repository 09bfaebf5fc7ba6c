import { asc, eq } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import { isoCountryName } from '../../../contract/iso-countries.ts';
import type { CountrySettings } from '../../../contract/site.ts';
import type { BaselineRule } from '../../../contract/vocabulary.ts';
import type { Db } from '../../platform/database/database.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { countries } from './tables.ts';

export type Country = typeof countries.$inferSelect;

/** Ireland and Lithuania are left out, because they are reported to use a system with another interface. */
const OFFERED = ['at', 'be', 'cy', 'ee', 'es', 'fr', 'hu', 'it', 'lu', 'lv', 'mt', 'nl', 'pl', 'pt', 'ro', 'si'];
const NOT_OFFERED = ['uk', 'fi'];
const BASELINE_EXCEPTIONS: Record<string, BaselineRule> = { at: 'NONE', ro: 'OPTIONAL' };

/** Adds the initial countries to a new installation. After that, only administrators change the list. */
export async function installCountries({ tx, now }: Transaction): Promise<void> {
  if ((await tx.$count(countries)) > 0) return;
  const rows = [...OFFERED, ...NOT_OFFERED].map((code) => ({
    code,
    name: isoCountryName(code) ?? code,
    offered: OFFERED.includes(code),
    baseline: BASELINE_EXCEPTIONS[code] ?? 'REQUIRED',
    chapter8Required: ['pt', 'lv'].includes(code),
    nams: ['be', 'pt'].includes(code),
    serviceTime: code === 'it' ? '8:00-20:00 CET' : 'Mo-Sa 08:00-20:00 CEST',
    createdAt: now,
    updatedAt: now,
  }));
  await tx.insert(countries).values(rows).onConflictDoNothing();
}

export function isCountryOf({ role, countries: own }: StaffCaller, code: string): boolean {
  return role === 'ADMIN' || own.includes(code);
}

/** The requirements have their own form and their own revision. */
export function revisionOfCountry({ id, createdAt, updatedAt, requirements, ...settings }: Country): string {
  return revisionOf(settings);
}

export function listCountries(db: Db): Promise<Country[]> {
  return db.select().from(countries).orderBy(asc(countries.name));
}

export async function findCountry(db: Db, code: string): Promise<Country> {
  const [country] = await db.select().from(countries).where(eq(countries.code, code));
  return found(country, 'Country');
}

export async function saveCountry(
  { tx, now, audit, publish }: Transaction,
  actor: string,
  code: string,
  given: CountrySettings,
): Promise<void> {
  const { phone = null, serviceTime = null, iqeEndpoint = null, productionEndpoint = null } = given;
  const values = { ...given, phone, serviceTime, iqeEndpoint, productionEndpoint, updatedAt: now };
  await tx
    .insert(countries)
    .values({ ...values, code, createdAt: now })
    .onConflictDoUpdate({ target: countries.code, set: values });
  audit(actor, 'country.saved', code, given);
  publish('everyone', 'site');
}
