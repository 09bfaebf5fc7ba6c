import { jobRoutes } from '../../../contract/jobs.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import { discardJob, listFailedJobs, retryAllJobs, retryJob } from '../../platform/jobs/failed-jobs.ts';
import type { JobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';

export function jobEndpoints(platform: Platform, handlers: JobHandler[]): Endpoint[] {
  const { transact } = platform;
  return [
    endpoint(jobRoutes.list, ({ q }) => listFailedJobs(platform, handlers, q)),
    endpoint(jobRoutes.retry, ({ caller, params }) => transact((t) => retryJob(t, caller.email, params.id))),
    endpoint(jobRoutes.retryAll, ({ caller }) => transact((t) => retryAllJobs(t, caller.email))),
    endpoint(jobRoutes.discard, ({ caller, params }) => transact((t) => discardJob(t, caller.email, params.id))),
  ];
}
