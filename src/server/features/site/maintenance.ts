import { invalidInput } from '../../../contract/errors.ts';
import type { MaintenanceSettings } from '../../../contract/notices.ts';
import type { Db } from '../../platform/database/database.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { lockSettings, readSetting, saveSetting } from './settings.ts';

type Maintenance = MaintenanceSettings & { isPeriodRunning: boolean; revision: string };

const hasPassed = (time: string | undefined, now: Date): boolean => time !== undefined && new Date(time) <= now;

/** A scheduled period that is over counts as not set. */
export async function readMaintenance(db: Db, now: Date): Promise<Maintenance> {
  const { enabled = false, message, startsAt, endsAt } = (await readSetting(db, 'maintenance')) ?? {};
  const settings: MaintenanceSettings = { enabled, message, ...(!hasPassed(endsAt, now) && { startsAt, endsAt }) };
  return { ...settings, isPeriodRunning: hasPassed(settings.startsAt, now), revision: revisionOf(settings) };
}

export async function changeMaintenance(
  transaction: Transaction,
  actor: string,
  { revision, ...settings }: MaintenanceSettings & { revision?: string },
): Promise<void> {
  const { tx, now } = transaction;
  await lockSettings(transaction);
  refuseIfChanged(revision, (await readMaintenance(tx, now)).revision);
  if (hasPassed(settings.endsAt, now))
    throw invalidInput({ endsAt: 'This time has passed. Enter a later one, or leave start and end empty.' });
  await saveSetting(transaction, actor, 'maintenance', settings);
}
