import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY, HOUR, MINUTE } from '../../../domain/time.ts';
import { forgetIpAddresses } from '../../platform/database/anonymise-audit.ts';
import { handle, type JobHandler, recurring } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { createLogSweep } from '../../sandbox/retention/sweep-logs.ts';
import { sweepLinks } from '../accounts/mailed-links.ts';
import { sweepSessions } from '../accounts/sessions.ts';
import { findEvidenceSets } from '../baseline/evidence-sets.ts';
import { sweepScreenshots } from '../baseline/remove-screenshots.ts';
import { sweepStaffSessions } from '../staff/staff-sessions.ts';
import { sweepGuestRequests } from '../support/own-requests.ts';
import { sweepInvitations } from '../team/invitations.ts';
import { sweepTelemetry } from '../telemetry/record.ts';
import { sweepUnconfirmed } from './delete-account.ts';
import { eraseSupplier, eraseSupplierJob } from './erase-supplier.ts';

export function privacyJobs(platform: Platform): JobHandler[] {
  const { clock, db, throttle } = platform;
  return [
    handle(eraseSupplierJob, (remains, stopping) => eraseSupplier(platform, remains, stopping)),
    recurring('sweep-accounts', HOUR, async (stopping) => {
      await sweepUnconfirmed(platform, stopping);
      await sweepLinks(platform, stopping);
      await sweepInvitations(platform, stopping);
      await sweepGuestRequests(platform, stopping);
    }),
    recurring('sweep-sign-ins', HOUR, async (stopping) => {
      await sweepSessions(platform, stopping);
      await sweepStaffSessions(platform);
      await throttle.forgetPast();
      await forgetIpAddresses(db, after(clock(), -KEPT_DAYS.staffIpAddresses * DAY));
    }),
    recurring('sweep-telemetry', HOUR, (stopping) => sweepTelemetry(platform, stopping)),
    recurring('sweep-screenshots', 5 * MINUTE, (stopping) => sweepScreenshots(platform, stopping)),
    // This runs often, because a load test can exceed the quota for stored bodies within minutes.
    recurring('sweep-logs', 5 * MINUTE, createLogSweep(platform, findEvidenceSets)),
  ];
}
