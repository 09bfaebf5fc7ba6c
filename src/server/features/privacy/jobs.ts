import { HOUR, MINUTE } from '../../../domain/time.ts';
import { handle, type JobHandler, recurring } from '../../platform/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { createLogSweep } from '../../sandbox/retention/sweep-logs.ts';
import { sweepLinks } from '../accounts/mailed-links.ts';
import { findHeldSets } from '../baseline/held-sets.ts';
import { sweepGuestRequests } from '../support/own-requests.ts';
import { eraseSupplier, eraseSupplierJob, sweepUnconfirmed } from './delete-account.ts';

export function privacyJobs(platform: Platform): JobHandler[] {
  return [
    handle(eraseSupplierJob, (remains, stopping) => eraseSupplier(platform, remains, stopping)),
    recurring('sweep-accounts', HOUR, async (stopping) => {
      await sweepUnconfirmed(platform, stopping);
      await sweepLinks(platform, stopping);
      await sweepGuestRequests(platform, stopping);
    }),
    // Often, since a load test can pass the quota on bodies within minutes.
    recurring('sweep-logs', 5 * MINUTE, createLogSweep(platform, findHeldSets)),
  ];
}
