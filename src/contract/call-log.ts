import { z } from 'zod';
import { PACK_STATES, REASONS } from '../domain/operations.ts';
import { OUTCOMES, RETURN_CODE_NAMES } from '../domain/return-codes.ts';
import { sandboxId } from './credentials.ts';
import { anyId, blankable, instant, line } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';

const logQuery = z.object({
  operation: blankable(line(20)),
  outcome: z.enum(OUTCOMES).optional(),
  from: instant.optional(),
  to: instant.optional(),
  /** A whole serial number, ClientTrxId or NMVSTrxId. */
  search: blankable(line(100)),
  bodies: z.boolean().default(true),
  ...pageRequest,
});
export type LogQuery = z.output<typeof logQuery>;
export const setLogQuery = logQuery.extend({ packageId: anyId, sandbox: sandboxId });

export const testResult = z.object({
  nmvsTrxId: z.string(),
  extTrxId: z.string(),
  businessProcessId: z.string(),
  returnCode: z.enum(RETURN_CODE_NAMES),
  description: z.string(),
  outcome: z.enum(OUTCOMES),
  alertId: z.string().optional(),
  startDate: instant,
  version: z.string(),
  softwareName: z.string().optional(),
  softwareVersion: z.string().optional(),
  itemCount: z.int(),
  testSets: z.array(z.object({ id: z.string(), name: z.string() })),
  bulk: z.object({ total: z.int(), processed: z.int(), failed: z.int(), fetched: z.boolean() }).optional(),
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
  returnCode: z.enum(RETURN_CODE_NAMES),
  outcome: z.enum(OUTCOMES),
  state: z.enum(PACK_STATES),
  reason: z.enum(REASONS).nullable(),
});
export type CallItem = z.output<typeof callItem>;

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
  ofAccount: {
    method: 'GET',
    path: '/sandbox/transactions',
    summary: 'All of the supplier’s calls, newest first',
    access: 'pipeline',
    topic: 'log',
    q: logQuery,
    response: testResults,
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
    summary: 'Everything that was asked of one serial number, newest first',
    access: 'pipeline',
    topic: 'log',
    q: z.object({ serial: line(20), ...pageRequest }),
    response: paged(callItem.extend({ nmvsTrxId: z.string(), startDate: instant })),
  },
});
