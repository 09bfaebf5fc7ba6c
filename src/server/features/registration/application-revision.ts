import { revisionOf } from '../../platform/revision.ts';
import { type Account, toApplicant } from '../accounts/account.ts';
import type { registrations } from './tables.ts';

/** Changes with each new application, and with the company's details, which all its applications share. */
export function applicationRevision(
  { appliedAt, software, furtherRemarks }: typeof registrations.$inferSelect,
  account: Account,
): string {
  return revisionOf([appliedAt, software, furtherRemarks, toApplicant(account)]);
}
