import { z } from 'zod';
import { setLogQuery, testResult, testResults } from './call-log.ts';
import { checkName } from './checks.ts';
import { anyId, countryCode, idParams, instant, line, readRevision, uploadedFile } from './fields.ts';
import { checkPlans, grading, plan } from './grading.ts';
import { countryAnswers, protocolResponse, protocolSchema } from './protocol.ts';
import { requirements, unmet } from './requirements.ts';
import { routes } from './route.ts';
import { downloadQuery, packageRequest, testPackage } from './test-packs.ts';
import {
  ACTIVITY_AREAS,
  CERTIFICATION_STATUS_LABELS,
  CERTIFICATION_STATUSES,
  type CertificationStatus,
} from './vocabulary.ts';

export const SCAN_RESULT = 'Malware Scanning scan result';
export const SCAN_TIME = 'Malware Scanning scan time UTC';
export const NO_THREATS = 'No threats found';
export const NOT_SCANNED = 'Not scanned';

export const scanLabels = z.object({ [SCAN_RESULT]: z.string(), [SCAN_TIME]: z.string().optional() });
export type ScanLabels = z.output<typeof scanLabels>;

const decision = z.object({
  outcome: z.enum(['CERTIFIED', 'DENIED', 'REVOKED']),
  message: z.string().nullable(),
  decidedBy: z.string(),
  decidedAt: z.string(),
});
export type SubmissionDecision = z.output<typeof decision>;

const waiver = z.object({
  testCase: z.string().describe('A test case, or the name of a check'),
  step: z.string().optional().describe('Absent if a whole check is waived'),
  reason: z.string(),
  waivedBy: z.string(),
  waivedAt: z.string(),
});
export type Waiver = z.output<typeof waiver>;

export const revoked = z.boolean().describe('True if the status is CERTIFICATION_DENIED because of a revocation');

/** What people are told. The specification has no status for a revocation, so the API reports it in `revoked`. */
export const SHOWN_STATUS_LABELS = { ...CERTIFICATION_STATUS_LABELS, REVOKED: 'Revoked' };
export type ShownStatus = keyof typeof SHOWN_STATUS_LABELS;

export function shownStatus(baseline: { status: CertificationStatus; revoked: boolean }): ShownStatus {
  return baseline.revoked ? 'REVOKED' : baseline.status;
}

export const submission = z.object({
  id: z.string(),
  number: z.int(),
  kind: z.enum(['UPLOAD', 'ONLINE']),
  fileName: z.string(),
  scanLabels: scanLabels.nullable(),
  flagged: z.boolean(),
  grading,
  evidenceSha256: z.string(),
  submittedAt: instant,
  submittedBy: z.string().describe('The person’s name at that time'),
  decisions: z.array(decision),
  waivers: z.array(waiver),
});

const statusItem = z.object({
  id: z.string(),
  productName: z.string(),
  productVersion: z.string(),
  country: z.string(),
  certificationStatus: z.enum(CERTIFICATION_STATUSES),
  revoked,
  certificationInitiatedAt: instant.nullable(),
  resultReceivedAt: instant.nullable(),
  testProtocolUploadedAt: instant.nullable(),
  lastProtocolUploadedAt: instant.nullable(),
  protocolUploadCount: z.int(),
  lastProtocolFilename: z.string().nullable(),
  testProtocolStorageFilename: z.string().nullable(),
  testProtocolUri: z.string().nullable(),
  nmvs_UserName: z.string().optional(),
  swsUser: z.string(),
  baselineTestPackage: testPackage,
  results: z
    .array(testResult)
    .describe('The ten newest calls, without their XML. GET /baseline/package/result gives all of them'),
  /** The submitted grading while the baseline is in review or certified. Otherwise, the grading of the current log. */
  grading,
  requirements: requirements.nullable().describe('Those that it started under. Null if it is from before the checks'),
  unmet: unmet.describe('What is still missing. In review or after certification, what the submission lacked'),
  submissions: z.array(submission),
  certificateId: z.string().optional(),
  listed: z.boolean().optional(),
  revokedCertificates: z.array(z.object({ id: z.string(), evidenceSha256: z.string(), listed: z.boolean() })),
  endpoints: z.object({ iqe: z.string().nullable(), production: z.string().nullable() }).optional(),
  createdAt: instant,
  updatedAt: instant,
});
export type StatusItem = z.output<typeof statusItem>;

const protocolDraft = z.object({
  protocol: protocolResponse,
  untouched: protocolResponse.describe('The same, without the text that is taken over from earlier submissions'),
  carriedFrom: z
    .array(z.object({ productVersion: z.string(), countryName: z.string(), submittedAt: z.string() }))
    .describe('The submissions of this product from which text was taken over'),
  revision: z.string().describe('Changes whenever the results from the log change'),
  chapter8Required: z.boolean(),
  questions: requirements.shape.questions.describe(
    'The country’s own questions, in the order of the protocol’s answers',
  ),
  countryName: z.string(),
});
export type ProtocolDraft = z.output<typeof protocolDraft>;

/** A field of a form can hold only text. */
const answersAsJson = z
  .string()
  .transform((text, context): unknown => {
    try {
      return JSON.parse(text.trim() || '[]');
    } catch {
      context.addIssue('This must be JSON, such as [{"id": "…", "answer": "…"}].');
      return z.NEVER;
    }
  })
  .pipe(countryAnswers)
  .describe('The answers to the country’s own questions, as a JSON list of { id, answer }');

/** To download a flagged file, the caller must confirm that it has seen the warning. */
export const protocolFileQuery = z.object({ acknowledged: z.enum(['true', 'false']).optional() });

export const baselineRoutes = routes({
  list: {
    method: 'GET',
    path: '/baseline/status/4user',
    summary: 'The baselines of the active country, newest first',
    access: 'pipeline',
    topic: 'baselines',
    response: z.array(statusItem),
  },
  one: {
    method: 'GET',
    path: '/baseline/status/one',
    summary: 'One baseline',
    access: 'pipeline',
    topic: 'baselines',
    q: idParams,
    response: statusItem,
  },
  create: {
    method: 'POST',
    path: '/baseline/package/create',
    summary: 'Start or restart the baseline of a product version, or start a practice run',
    access: 'pipeline',
    body: packageRequest.extend({
      endCustomers: z.array(z.enum(ACTIVITY_AREAS)).min(1),
      practice: z.boolean().default(false),
      checks: z.array(checkName).max(20).optional().describe('The checks of a practice run. A baseline has all four'),
    }),
    status: 201,
    response: testPackage,
  },
  download: {
    method: 'GET',
    path: '/baseline/package/download/:id',
    summary: 'Download a baseline test pack. The PDF is its test book',
    access: 'download',
    linkKind: 'baselineSet',
    params: idParams,
    query: downloadQuery,
    response: 'file',
  },
  results: {
    method: 'GET',
    path: '/baseline/package/result',
    summary: 'The calls of one baseline package, newest first',
    access: 'pipeline',
    topic: 'log',
    q: setLogQuery,
    response: testResults,
  },
  grading: {
    method: 'GET',
    path: '/baseline/package/grading',
    summary: 'The steps of a baseline package or practice run, and their verdicts from the current log',
    access: 'pipeline',
    topic: 'log',
    q: z.object({
      packageId: anyId,
      current: z
        .boolean()
        .optional()
        .describe('A submitted baseline whose run is shared gives what it submitted, unless this is true'),
    }),
    response: z.object({ plan, checks: checkPlans, grading }),
  },
  renewCase: {
    method: 'POST',
    path: '/baseline/package/renew-case',
    summary: 'Give one test case or check new packs. The others keep their verdicts',
    access: 'pipeline',
    body: z.object({ packageId: anyId, testCase: line(20).toUpperCase() }),
  },
  reuse: {
    method: 'POST',
    path: '/baseline/status/reuse',
    summary:
      'Use a run that has passed in another accepted country. Answers 409 if that country has its own run of this version, unless `replace` is true',
    access: 'pipeline',
    body: z.object({ statusId: anyId, country: countryCode, replace: z.boolean().default(false) }),
    status: 201,
    response: statusItem,
  },
  discard: {
    method: 'DELETE',
    path: '/baseline/status/:id',
    summary: 'Discard a baseline that was never submitted, and its packs. Its calls stay in the account’s log',
    access: 'pipeline',
    params: idParams,
  },
  upload: {
    method: 'POST',
    path: '/baseline/status/upload',
    summary: 'Conclude by uploading the protocol: PDF, DOCX or ODT, up to 20 MB',
    access: 'pipeline',
    multipart: true,
    body: z.object({
      statusId: anyId,
      file: uploadedFile,
      answers: answersAsJson.optional(),
    }),
    status: 201,
    response: statusItem,
  },
  draft: {
    method: 'GET',
    path: '/baseline/protocol/draft',
    summary: 'The online protocol, pre-filled from the profile and the log',
    access: 'pipeline',
    topic: 'log',
    q: idParams,
    response: protocolDraft,
  },
  submitProtocol: {
    method: 'POST',
    path: '/baseline/protocol/create',
    summary: 'Conclude with the online protocol. Answers 409 if the log’s results differ from the draft of `revision`',
    access: 'pipeline',
    body: protocolSchema(false).extend({ statusId: anyId, revision: readRevision }),
    status: 201,
    response: statusItem,
  },
  protocolFile: {
    method: 'GET',
    path: '/baseline/submissions/:id/protocol',
    summary: 'The protocol of a submission: the uploaded file, or the online one as PDF',
    access: 'download',
    params: idParams,
    query: protocolFileQuery,
    response: 'file',
  },
  evidence: {
    method: 'GET',
    path: '/baseline/submissions/:id/evidence',
    summary: 'The evidence file of a submission. A certificate signs the digest of this file',
    access: 'download',
    params: idParams,
    response: 'file',
  },
});
