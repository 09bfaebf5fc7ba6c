import { z } from 'zod';
import { HOUR, MINUTE, SECOND } from '../domain/time.ts';
import { idParams, instant, line } from './fields.ts';
import { routes } from './route.ts';

export const FAULTS = ['THROTTLED', 'OUTAGE', 'DELAY', 'LOST_REPLY'] as const;
export const CONDITIONS = [...FAULTS, 'SLOW_BULK', 'PASSWORD', 'CERTIFICATE', 'TERMS', 'AGED_PACK', 'RECALL'] as const;
export type Condition = (typeof CONDITIONS)[number];

export const CONDITION_LIMITS = {
  calls: 10_000,
  delayMs: 2 * MINUTE,
  bulkDelayMs: HOUR,
  agedPacks: 100,
} as const;

const faultRequest = z.object({
  fault: z.enum(FAULTS),
  /** 0 ends the fault. */
  calls: z.int().min(0).max(CONDITION_LIMITS.calls),
  delayMs: z
    .int()
    .min(0)
    .max(CONDITION_LIMITS.delayMs)
    .default(5 * SECOND),
});
export type ActiveFault = z.output<typeof faultRequest>;

const passwordStage = z.enum(['LAST_DAYS', 'EXPIRED']);
const termsStage = z.enum(['WAITING', 'OVERDUE']);

const activeConditions = z.object({
  /** `calls` is the number of calls that the fault still applies to. */
  fault: faultRequest.nullable(),
  bulkDelayMs: z.int().nullable(),
  password: z.object({ stage: passwordStage, expiresAt: instant }).nullable(),
  certificateExpired: z.boolean(),
  terms: z.object({ stage: termsStage, version: z.int() }).nullable(),
  agedPacks: z.array(z.string()),
  recalledBatches: z.array(z.string()),
});
export type ActiveConditions = z.output<typeof activeConditions>;

const common = { access: 'pipeline', response: activeConditions } as const;

export const conditionRoutes = routes({
  active: {
    ...common,
    method: 'GET',
    path: '/sandbox/conditions',
    summary: 'The conditions (simulated failures) that are switched on for this supplier',
    topic: 'profile',
  },
  setFault: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions',
    summary: 'Throttle, refuse or delay the supplier’s next calls, or lose their replies',
    body: faultRequest,
  },
  slowBulks: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/slow-bulks',
    summary: 'Delay the result of each new bulk',
    body: z.object({ delayMs: z.int().min(1).max(CONDITION_LIMITS.bulkDelayMs) }),
  },
  agePassword: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/password',
    summary: 'Make the sandbox password expire soon, or expire it now',
    body: z.object({ stage: passwordStage }),
  },
  expireCertificate: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/certificate',
    summary: 'Expire the client certificate',
  },
  publishTerms: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/terms',
    summary: 'Publish new terms, dated today or so far back that their acceptance is overdue',
    body: z.object({ stage: termsStage }),
  },
  agePack: {
    ...common,
    method: 'POST',
    path: '/sandbox/conditions/aged-packs',
    summary: 'Move the last change of a standard set’s pack past the undo limit',
    body: z.object({ serialNumber: line(20) }),
  },
  recallBatch: {
    ...common,
    method: 'POST',
    path: '/sandbox/conditions/recalls',
    summary: 'Recall a batch of a standard set',
    body: z.object({ batchId: line(20) }),
  },
  end: {
    ...common,
    method: 'DELETE',
    path: '/sandbox/conditions',
    summary: 'End every condition, or only the one named',
    query: z.object({ only: z.enum(CONDITIONS).optional() }),
  },
  resetSet: {
    method: 'POST',
    path: '/std-test-package/reset/:id',
    summary: 'Reset the packs of a standard set to their initial state. The log is kept',
    access: 'pipeline',
    params: idParams,
  },
});
