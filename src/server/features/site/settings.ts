import { eq, sql } from 'drizzle-orm';
import type { AnnouncementSettings, MaintenanceSettings } from '../../../contract/notices.ts';
import type { Db } from '../../platform/database/database.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { settings } from './tables.ts';

interface Settings {
  support: { email: string };
  maintenance: MaintenanceSettings;
  announcement: AnnouncementSettings;
  tour: { type: string; videoId: string; captionsId: string };
  /** Set after `serve` has run on this database. */
  served: Record<string, never>;
}

export async function readSetting<Name extends keyof Settings>(
  db: Db,
  name: Name,
): Promise<Settings[Name] | undefined> {
  const [row] = await db.select().from(settings).where(eq(settings.name, name));
  return row?.value as Settings[Name] | undefined;
}

/** Call this before reading a setting that is to be replaced. A setting may have no row yet, so the table is locked. */
export async function lockSettings({ tx }: Transaction): Promise<void> {
  await tx.execute(sql`lock table ${settings} in exclusive mode`);
}

export async function saveSetting<Name extends keyof Settings>(
  { tx, audit, publish }: Transaction,
  actor: string,
  name: Name,
  value: Settings[Name],
): Promise<void> {
  await tx.insert(settings).values({ name, value }).onConflictDoUpdate({ target: settings.name, set: { value } });
  audit(actor, 'setting.changed', name, { value });
  publish('everyone', 'site');
}

export async function readWithRevision<Name extends keyof Settings>(
  db: Db,
  name: Name,
): Promise<Partial<Settings[Name]> & { revision: string }> {
  const value: Partial<Settings[Name]> = (await readSetting(db, name)) ?? {};
  return { ...value, revision: revisionOf(value) };
}

/** Saves a setting from a form, unless it has changed since the form read `revision`. */
export async function changeSetting<Name extends keyof Settings>(
  transaction: Transaction,
  actor: string,
  name: Name,
  value: Settings[Name],
  revision: string | undefined,
): Promise<void> {
  await lockSettings(transaction);
  refuseIfChanged(revision, (await readWithRevision(transaction.tx, name)).revision);
  await saveSetting(transaction, actor, name, value);
}

export async function clearSetting(
  { tx, audit, publish }: Transaction,
  actor: string,
  name: keyof Settings,
): Promise<void> {
  await tx.delete(settings).where(eq(settings.name, name));
  audit(actor, 'setting.changed', name, { value: null });
  publish('everyone', 'site');
}
