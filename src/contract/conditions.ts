import { z } from 'zod';
import { HUB_FAILURES, NOTIFICATION_NAMES, PUBLISHED_REASONS, RETURN_CODE_NAMES } from '../domain/return-code-names.ts';
import { HOUR, MINUTE, SECOND } from '../domain/time.ts';
import { chosenUserId } from './credentials.ts';
import { idParams, instant, line, optionalOrNull } from './fields.ts';
import { routes } from './route.ts';

export const FAULTS = ['THROTTLED', 'OUTAGE', 'DELAY', 'LOST_REPLY', 'ANSWER'] as const;
export const CONDITIONS = [
  ...FAULTS,
  'HUB',
  'SLOW_BULK',
  'PASSWORD',
  'CERTIFICATE',
  'TERMS',
  'AGED_PACK',
  'RECALL',
] as const;
export type Condition = (typeof CONDITIONS)[number];

export const CONDITION_LIMITS = {
  calls: 10_000,
  delayMs: 2 * MINUTE,
  bulkDelayMs: HOUR,
  agedPacks: 100,
  recallsOfUser: 100,
} as const;

const activeFault = z.object({
  fault: z.enum(FAULTS),
  /** 0 ends the fault. */
  calls: z.int().min(0).max(CONDITION_LIMITS.calls),
  delayMs: z
    .int()
    .min(0)
    .max(CONDITION_LIMITS.delayMs)
    .default(5 * SECOND),
  /** These three are only for ANSWER. The reason is shown on the pack of a single call. */
  returnCode: z.enum(RETURN_CODE_NAMES).optional(),
  reason: z.enum(PUBLISHED_REASONS).optional(),
  notification: z.enum(NOTIFICATION_NAMES).optional(),
});
export type ActiveFault = z.output<typeof activeFault>;

/** The guide's tables leave out the prefix, so people do too. */
function typedCode<Code extends string>(codes: readonly Code[], message: string): z.ZodType<Code, string> {
  return line(40)
    .toUpperCase()
    .overwrite((text) => text.replace(/^(NMVS_)?/, 'NMVS_'))
    .pipe(z.enum(codes, message))
    .meta({ enum: codes });
}

/**
 * With `userId`, a route is about that user alone.
 * Without it, password, terms and certificate are those of the first user, and the other conditions apply to all users.
 */
const scope = z.object({ userId: chosenUserId });

const faultRequest = activeFault
  .extend({
    ...scope.shape,
    returnCode: optionalOrNull(typedCode(RETURN_CODE_NAMES, 'This is not a return code of the published schemas.')),
    reason: optionalOrNull(z.enum(PUBLISHED_REASONS)),
    notification: optionalOrNull(typedCode(NOTIFICATION_NAMES, `Allowed: ${NOTIFICATION_NAMES.join(', ')}.`)),
  })
  .refine(({ fault, calls, returnCode }) => fault !== 'ANSWER' || calls === 0 || returnCode !== undefined, {
    path: ['returnCode'],
    error: 'Name the return code that the calls should get.',
  });

const endRequest = scope.extend({ only: optionalOrNull(z.enum(CONDITIONS)) });

export type HubFailure = (typeof HUB_FAILURES)[number];

const passwordStage = z.enum(['LAST_DAYS', 'EXPIRED']);
const certificateStage = z.enum(['EXPIRED', 'RENEWABLE']);
const termsStage = z.enum(['WAITING', 'OVERDUE']);

const activeConditions = z.object({
  /** `calls` is the number of calls that the fault still applies to. */
  fault: activeFault.nullable(),
  bulkDelayMs: z.int().nullable(),
  hubFailure: z.enum(HUB_FAILURES).optional(),
  password: z.object({ stage: passwordStage, expiresAt: instant }).nullable(),
  certificateExpired: z.boolean(),
  certificateRenewable: z.literal(true).optional(),
  terms: z.object({ stage: termsStage, version: z.int() }).nullable(),
  agedPacks: z.array(z.string()),
  recalledBatches: z.array(z.string()),
});
export type ActiveConditions = z.output<typeof activeConditions>;

const common = { access: 'pipeline', query: scope, response: activeConditions } as const;

export const conditionRoutes = routes({
  active: {
    ...common,
    method: 'GET',
    path: '/sandbox/conditions',
    summary: 'The conditions (simulated failures) that are switched on for this supplier, or for one of its users',
    topic: 'profile',
  },
  all: {
    method: 'GET',
    path: '/sandbox/conditions/all',
    summary: 'The conditions that apply to all users, and each user that has conditions of its own',
    access: 'pipeline',
    topic: 'profile',
    response: z.object({
      company: activeConditions,
      users: z.array(z.object({ userId: z.string(), name: z.string(), conditions: activeConditions })),
    }),
  },
  setFault: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions',
    summary:
      'Throttle, refuse or delay the supplier’s next calls, lose their replies, or answer them with any return code',
    body: faultRequest,
  },
  failHub: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/hub',
    summary: 'Answer each operation on a pack of another market with a failure of the European hub',
    body: scope.extend({ returnCode: typedCode(HUB_FAILURES, `Allowed: ${HUB_FAILURES.join(', ')}.`) }),
  },
  slowBulks: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/slow-bulks',
    summary: 'Delay the result of each new bulk',
    body: scope.extend({ delayMs: z.int().min(1).max(CONDITION_LIMITS.bulkDelayMs) }),
  },
  agePassword: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/password',
    summary: 'Make the sandbox password expire soon, or expire it now',
    body: scope.extend({ stage: passwordStage }),
  },
  ageCertificate: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/certificate',
    summary: 'Expire the client certificate, or make it expire soon so that G615 renews it',
    body: scope.extend({ stage: certificateStage.default('EXPIRED') }).nullish(),
  },
  publishTerms: {
    ...common,
    method: 'PUT',
    path: '/sandbox/conditions/terms',
    summary: 'Publish new terms, dated today or so far back that their acceptance is overdue',
    body: scope.extend({ stage: termsStage }),
  },
  agePack: {
    ...common,
    method: 'POST',
    path: '/sandbox/conditions/aged-packs',
    summary: 'Move the last change of a standard set’s pack past the undo limit',
    body: scope.extend({ serialNumber: line(20) }),
  },
  recallBatch: {
    ...common,
    method: 'POST',
    path: '/sandbox/conditions/recalls',
    summary: 'Recall a batch of a standard set',
    body: scope.extend({ batchId: line(20) }),
  },
  end: {
    ...common,
    method: 'DELETE',
    path: '/sandbox/conditions',
    summary: 'End every condition of the supplier or of one user, or only the one named',
    query: endRequest,
    body: endRequest.nullish(),
  },
  resetSet: {
    method: 'POST',
    path: '/std-test-package/reset/:id',
    summary: 'Reset the packs of a standard set to their initial state. The log is kept',
    access: 'pipeline',
    params: idParams,
  },
});
