// What reviewers see of their suppliers' progress: totals and verdicts, and never a call.
import { z } from 'zod';
import { VERSIONS } from '../domain/operations.ts';
import { revoked } from './baseline.ts';
import { product } from './company.ts';
import { answerFormat, blankable, countryCode, idParams, instant, line, paragraphs } from './fields.ts';
import { paged, pageQuery } from './paging.ts';
import { TEAM_ROLES } from './roles.ts';
import { routes } from './route.ts';
import { REQUEST_STATUSES } from './support.ts';
import { CERTIFICATION_STATUSES, COUNTRY_STATUSES, keysOf } from './vocabulary.ts';

/** In the order of the journey. */
export const STAGE_LABELS = {
  REGISTERED: 'Registered',
  CONNECTED: 'Connected',
  TESTING: 'Testing',
  SUBMITTED: 'Submitted',
  CERTIFIED: 'Certified',
};
export const STAGES = keysOf(STAGE_LABELS);
export type Stage = keyof typeof STAGE_LABELS;

export const STUCK_DAYS = 14;
/** The most common errors are those of this many days. */
export const ERROR_DAYS = 30;

const endingVersion = z.object({
  version: z.enum(VERSIONS),
  endsOn: z.string().nullable().describe('The last accepted day. Null if the country does not list the version'),
});
const steps = z.object({ passed: z.int(), total: z.int() });
export type Steps = z.output<typeof steps>;

export const failureTotal = z.object({ name: z.string(), title: z.string(), suppliers: z.int(), count: z.number() });
export type FailureTotal = z.output<typeof failureTotal>;

const progress = z.object({
  id: z.string().describe('The supplier’s id. It has one row for each country'),
  companyName: z.string(),
  email: z.string(),
  country: z.string(),
  countryName: z.string(),
  stage: z.enum(STAGES),
  deactivated: z.boolean(),
  stuck: z.boolean(),
  lastProgressAt: instant,
  lastCallAt: instant.nullable(),
  steps: steps.nullable().describe('Of the newest baseline in this country'),
  mostCommonError: z.string().nullable().describe(`The most common return code of the last ${ERROR_DAYS} days`),
  interfaceVersions: z.array(z.string()),
  endingVersions: z.array(endingVersion),
  remindedAt: instant.nullable(),
});
export type SupplierProgress = z.output<typeof progress>;

const flag = z.enum(['true', 'false']).optional();
const supplierFilters = z.object({
  search: blankable(line(200)),
  country: blankable(countryCode),
  stage: blankable(z.string().toUpperCase().pipe(z.enum(STAGES))),
  stuck: flag.describe(`Only those without progress for ${STUCK_DAYS} days`),
  ending: flag.describe('Only those that use an interface version which is ending or not accepted'),
});
export type SupplierFilters = z.output<typeof supplierFilters>;

export const supplierRoutes = routes({
  list: {
    method: 'GET',
    path: '/console/suppliers',
    summary: 'The accepted suppliers of the reviewer’s countries with their progress, by name',
    access: 'reviewer',
    topic: 'suppliers',
    query: pageQuery.extend({ ...supplierFilters.shape, format: answerFormat }),
    response: paged(progress),
    orCsv: true,
  },
  one: {
    method: 'GET',
    path: '/console/suppliers/:id',
    summary: 'A supplier’s people, and its registrations, baselines, requests and progress in the reviewer’s countries',
    access: 'reviewer',
    topic: 'suppliers',
    params: idParams,
    response: z.object({
      id: z.string(),
      companyName: z.string(),
      deactivatedAt: instant.nullable(),
      people: z.array(
        z.object({
          firstName: z.string(),
          lastName: z.string(),
          email: z.string(),
          role: z.enum(TEAM_ROLES),
          isContact: z.boolean(),
        }),
      ),
      registrations: z.array(
        z.object({
          id: z.string(),
          countryName: z.string(),
          status: z.enum(COUNTRY_STATUSES),
          appliedAt: instant,
          software: z.array(product),
        }),
      ),
      progress: z.array(progress),
      baselines: z
        .array(
          z.object({
            id: z.string(),
            productName: z.string(),
            productVersion: z.string(),
            countryName: z.string(),
            status: z.enum(CERTIFICATION_STATUSES),
            revoked,
            steps: steps.nullable(),
            updatedAt: instant,
          }),
        )
        .describe('The newest 50'),
      requests: z
        .array(
          z.object({
            id: z.string(),
            reference: z.string(),
            reason: z.string(),
            status: z.enum(REQUEST_STATUSES),
            createdAt: instant,
          }),
        )
        .describe('The newest 50'),
      reminders: z
        .array(z.object({ by: z.string(), at: instant, countryName: z.string(), message: z.string() }))
        .describe('The newest 50'),
      errors: z.array(failureTotal),
      causes: z.array(failureTotal),
    }),
  },
  draftReminder: {
    method: 'GET',
    path: '/console/suppliers/:id/reminder',
    summary: 'A reminder that fits the supplier’s progress, and how many people would get it',
    access: 'reviewer',
    topic: 'suppliers',
    params: idParams,
    query: z.object({ country: countryCode }),
    response: z.object({ subject: z.string(), message: z.string(), signature: z.string(), recipients: z.int() }),
  },
  remind: {
    method: 'POST',
    path: '/console/suppliers/:id/reminder',
    summary: 'Mail a reminder to the supplier’s owners and developers. A country can send one in 24 hours',
    access: 'reviewer',
    params: idParams,
    body: z.object({ country: countryCode, message: paragraphs(4000) }),
    response: z.object({ recipients: z.int() }),
  },
});

export const endingVersionRoutes = routes({
  own: {
    method: 'GET',
    path: '/sandbox/ending-versions',
    summary: 'The interface versions that the company’s software uses, and that one of its countries is ending',
    access: 'pipeline',
    topic: 'site',
    response: z.array(endingVersion.extend({ countryName: z.string() })),
  },
});
