import { z } from 'zod';
import { CAUSE_NAMES } from '../domain/diagnosis/causes.ts';
import { HABITS } from '../domain/diagnosis/summarise.ts';
import { PACK_STATES, REASONS } from '../domain/operations.ts';
import { HIDDEN, LOGGED_OUTCOMES, RETURN_CODE_NAMES } from '../domain/return-code-names.ts';
import { CONDITIONS } from './conditions.ts';
import { sandboxId, sandboxUserId } from './credentials.ts';
import { anyId, blankable, instant, line } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';

const cause = z.enum(CAUSE_NAMES);

const logFilters = z.object({
  operation: blankable(line(20)),
  outcome: z.enum(LOGGED_OUTCOMES).optional(),
  returnCode: z
    .enum(RETURN_CODE_NAMES)
    .optional()
    .describe('The code of the call itself, not that of a pack in a bulk'),
  cause: cause.optional(),
  userId: blankable(sandboxUserId),
  from: instant.optional(),
  to: instant.optional(),
  search: blankable(line(100)).describe(
    'A whole serial number or id. Otherwise the start of an id, or a part of the SubUserId, software name or version',
  ),
});

const logQuery = logFilters.extend({
  sentByPortal: z.literal(true).optional(),
  newerThan: z
    .string()
    .regex(/^[0-9a-f]{32}$/, 'Enter an NMVSTrxId.')
    .optional()
    .describe('An NMVSTrxId. The page then leaves out this call and all older ones. Its totals still count them'),
  bodies: z.boolean().default(true),
  ...pageRequest,
});
export type LogQuery = z.output<typeof logQuery>;
export type LogFilters = Omit<LogQuery, 'bodies' | 'page' | 'limit'>;
export const setLogQuery = logQuery.extend({ packageId: anyId, sandbox: sandboxId });

const returnCode = z
  .enum([...RETURN_CODE_NAMES, HIDDEN])
  .describe('HIDDEN for a pack of the ANSWERS check that has not been reported');
const markedValue = z.array(z.object({ text: z.string(), differs: z.boolean(), invisible: z.boolean() }));
const diagnosis = z.object({
  cause,
  message: z.string(),
  faults: z.array(z.object({ cause, title: z.string(), explanation: z.string() })),
  values: z.array(z.object({ field: z.string(), sent: markedValue, held: markedValue.optional() })),
});

export const SUMMARISED_CALLS = 10_000;
const setSummary = z.object({
  periodMs: z.int(),
  periods: z.array(z.object({ start: instant, SUCCESS: z.int(), ALERT: z.int(), REFUSED: z.int(), HIDDEN: z.int() })),
  causes: z.array(z.object({ cause, count: z.int() })),
  warnings: z.array(
    z.object({
      habit: z.enum(HABITS),
      count: z.int(),
      /** The latest call that caused this warning. */
      nmvsTrxId: z.string(),
    }),
  ),
});
export type SetSummary = z.output<typeof setSummary>;

export const testResult = z.object({
  nmvsTrxId: z.string(),
  extTrxId: z.string(),
  /** The sandbox user whose certificate the call came with, or for whom the portal sent it. */
  userId: z.string().optional(),
  businessProcessId: z.string(),
  returnCode,
  description: z.string(),
  /** For a request that was refused as XML: the field, and what is wrong with it. */
  problem: z.string().optional(),
  outcome: z.enum(LOGGED_OUTCOMES),
  alertId: z.string().optional(),
  startDate: instant,
  version: z.string(),
  softwareName: z.string().optional(),
  softwareVersion: z.string().optional(),
  subUserId: z.string().optional(),
  sentByPortal: z.boolean().optional(),
  itemCount: z.int(),
  testSets: z.array(z.object({ id: z.string(), name: z.string() })),
  /** `failed` does not count the packs whose answers are `hidden`. Stored copies of older calls have no `hidden`. */
  bulk: z
    .object({ total: z.int(), processed: z.int(), failed: z.int(), hidden: z.int().optional(), fetched: z.boolean() })
    .optional(),
  /** For a bulk, this is the diagnosis of the first diagnosed pack. `packCount` is the number of diagnosed packs. */
  diagnosis: diagnosis.extend({ packCount: z.int() }).optional(),
  conditions: z.array(z.enum(CONDITIONS)).optional(),
  inputData: z.string().optional(),
  outputData: z.string().optional(),
});
export type TestResult = z.output<typeof testResult>;
export const testResults = paged(testResult);

const callItem = z.object({
  position: z.int(),
  operation: z.string(),
  productCode: z.string(),
  batchId: z.string().nullable(),
  expiryDate: z.string().nullable(),
  serialNumber: z.string(),
  returnCode,
  outcome: z.enum(LOGGED_OUTCOMES),
  state: z.enum([...PACK_STATES, HIDDEN]),
  reason: z.enum(REASONS).nullable(),
  diagnosis: diagnosis.optional(),
});
export type CallItem = z.output<typeof callItem>;

/** The values are those that were sent, so a call that only meant the pack has another serial number. */
const historyEntry = callItem.extend({
  state: callItem.shape.state.nullable().describe('Null if the call was refused as a whole'),
  nmvsTrxId: z.string(),
  startDate: instant,
  userId: z.string().nullable(),
  sentByPortal: z.boolean(),
});
export type HistoryEntry = z.output<typeof historyEntry>;

const callParams = z.object({ id: line(100) });

export const callLogRoutes = routes({
  ofSet: {
    method: 'GET',
    path: '/std-test-package/result',
    summary: 'The calls of one set, newest first',
    access: 'pipeline',
    topic: 'log',
    q: setLogQuery,
    response: testResults,
  },
  summary: {
    method: 'GET',
    path: '/std-test-package/summary',
    summary: 'A set’s calls over time, the causes of its failures, and warnings about bad practices',
    access: 'pipeline',
    topic: 'log',
    q: z.object({ packageId: anyId }),
    response: setSummary,
  },
  ofAccount: {
    method: 'GET',
    path: '/sandbox/transactions',
    summary: 'All of the supplier’s calls, newest first',
    access: 'pipeline',
    topic: 'log',
    q: logQuery,
    response: testResults,
  },
  download: {
    method: 'GET',
    path: '/sandbox/log.csv',
    summary: 'The calls of the supplier or of one set as CSV, newest first',
    access: 'download',
    linkKind: 'callLog',
    query: logFilters.extend({ packageId: anyId.optional() }),
    response: 'file',
  },
  one: {
    method: 'GET',
    path: '/sandbox/transactions/:id',
    summary: 'One call by its NMVSTrxId, with request and response',
    access: 'pipeline',
    topic: 'log',
    params: callParams,
    response: testResult,
  },
  items: {
    method: 'GET',
    path: '/sandbox/transactions/:id/items',
    summary: 'The packs of one call, in the order sent',
    access: 'pipeline',
    topic: 'log',
    params: callParams,
    q: z.object({ failedOnly: z.boolean().default(false), ...pageRequest }),
    response: paged(callItem),
  },
  packHistory: {
    method: 'GET',
    path: '/sandbox/pack-history',
    summary: 'All calls that named or meant one pack, newest first',
    access: 'pipeline',
    topic: 'log',
    q: z.object({ serial: line(20), ...pageRequest }),
    response: paged(historyEntry),
  },
});
