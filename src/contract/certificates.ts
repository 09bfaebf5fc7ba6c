import { z } from 'zod';
import { CHECKS } from '../domain/checks/names.ts';
import { formatDate } from '../domain/time.ts';
import { idParams, instant } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';

/** The signed content of a certificate. It names no person. */
const claims = z.object({
  supplier: z.string(),
  productName: z.string(),
  productVersion: z.string(),
  country: z.string(),
  countryName: z.string(),
  testCases: z.array(z.string()),
  /** The verdict from the log. A reviewer can certify a run that has not passed, by giving a reason. */
  verdict: z.string(),
  interfaceVersions: z
    .array(z.string())
    .optional()
    .describe('The versions that the cited calls used. Absent in a certificate from before the checks'),
  checks: z
    .array(z.object({ check: z.enum(CHECKS), verdict: z.enum(['PASSED', 'FAILED', 'INCOMPLETE']) }))
    .optional()
    .describe('Absent or empty if the checks were not part of the test'),
  requiredChecks: z.array(z.enum(CHECKS)).optional().describe('The checks that the country required'),
  waivers: z
    .array(z.object({ testCase: z.string(), step: z.string().optional(), reason: z.string() }))
    .optional()
    .describe('The steps and checks that the reviewer waived. They have not passed. Absent if there are none'),
  notWaived: z
    .array(z.string())
    .optional()
    .describe('Beside `waivers`: the test cases and checks with a step that has not passed and is not waived'),
  evidenceSha256: z.string(),
  demo: z.boolean(),
});
export type CertificateClaims = z.output<typeof claims>;

export const certificate = claims.extend({
  id: z.string(),
  status: z.enum(['VALID', 'REVOKED']),
  jws: z.string(),
  issuedAt: instant,
  revokedAt: instant.nullable(),
});
export type Certificate = z.output<typeof certificate>;

/** A certificate has the same date for every reader, on a page and on paper. */
export function formatCertificateDate(time: Date | string): string {
  return `${formatDate(time, 'UTC')} (UTC)`;
}

export const certificateRoutes = routes({
  one: {
    method: 'GET',
    path: '/certificates/:id',
    summary: 'A certificate, and whether it is valid',
    access: 'public',
    params: idParams,
    response: certificate,
  },
  pdf: {
    method: 'GET',
    path: '/certificates/:id/pdf',
    summary: 'A certificate as PDF',
    access: 'public',
    throttle: 'rendering',
    params: idParams,
    response: 'file',
  },
  listed: {
    method: 'GET',
    path: '/certificates',
    summary: 'The certificates whose suppliers agreed to be listed. Only valid ones, unless `includeRevoked` is true',
    access: 'public',
    q: z.object({ includeRevoked: z.boolean().default(false), ...pageRequest }),
    response: paged(certificate),
  },
  keys: {
    method: 'GET',
    path: '/.well-known/jwks.json',
    outsideApi: true,
    summary: 'The public keys that verify certificates',
    access: 'public',
    response: z.object({ keys: z.array(z.record(z.string(), z.string())) }),
  },
  setListed: {
    method: 'PUT',
    path: '/certificates/:id/listed',
    summary: 'Agree to the public listing, or withdraw from it',
    access: 'supplier',
    params: idParams,
    body: z.object({ listed: z.boolean() }),
  },
});
