import { z } from 'zod';
import { idParams, instant } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';

export const JOB_STATES = ['FAILED', 'RETRYING'] as const;

const failedJob = z.object({
  id: z.string(),
  name: z.string(),
  /** Set if the job sends a mail. The mail's text is never shown, because it may hold a password or a secret link. */
  mail: z.object({ to: z.string(), subject: z.string() }).nullable(),
  attempts: z.int(),
  lastError: z.string().nullable(),
  createdAt: instant,
  /** Set when the job has failed permanently. Until then, the job runs again at `runAt`. */
  failedAt: instant.nullable(),
  runAt: instant,
  /** True if the job is running or will start soon. */
  due: z.boolean(),
});
export type FailedJob = z.output<typeof failedJob>;

const jobFilter = z.object({ ...pageRequest, status: z.enum(JOB_STATES).optional() });
export type JobFilter = z.output<typeof jobFilter>;

export const jobRoutes = routes({
  list: {
    method: 'GET',
    path: '/console/jobs',
    summary:
      'Jobs whose last attempt failed, newest first. Of a payload, only a mail’s recipient and subject are given',
    access: 'admin',
    topic: 'site',
    q: jobFilter,
    response: paged(failedJob),
  },
  retry: {
    method: 'POST',
    path: '/console/jobs/:id/retry',
    summary: 'Run a failed job again now',
    access: 'admin',
    params: idParams,
  },
  retryAll: {
    method: 'POST',
    path: '/console/jobs/retry',
    summary: 'Run every failed job again now',
    access: 'admin',
    response: z.object({ count: z.int() }),
  },
  discard: {
    method: 'DELETE',
    path: '/console/jobs/:id',
    summary: 'Delete a job that has failed permanently',
    access: 'admin',
    params: idParams,
  },
});
