import { z } from 'zod';
import { CHECKS } from '../domain/checks/names.ts';
import { SCHEMES } from '../domain/label.ts';
import { PACK_STATES, REASONS } from '../domain/operations.ts';
import { HIDDEN } from '../domain/return-code-names.ts';
import { DEFAULT_ACTIVE_PACKS, MAX_ACTIVE_PACKS, SCENARIO_NAMES } from '../domain/scenarios.ts';
import { anyId, blankable, idParams, instant, line, paragraphs } from './fields.ts';
import { paged, pageRequest } from './paging.ts';
import { routes } from './route.ts';
import { ACTIVITY_AREAS } from './vocabulary.ts';

export const DOWNLOAD_FORMATS = ['csv', 'xlsx', 'json', 'pdf'] as const;
export type DownloadFormat = (typeof DOWNLOAD_FORMATS)[number];
export const downloadQuery = z.object({ format: z.enum(DOWNLOAD_FORMATS).default('csv') });

export const packageRequest = z.object({
  testCaseName: line(200),
  productName: line(200),
  productVersion: line(50),
  testCaseDescription: blankable(paragraphs(2000)),
  endCustomers: z
    .array(z.enum(ACTIVITY_AREAS))
    .default([])
    .overwrite((areas) => [...new Set(areas)]),
});

export const testPackage = z.object({
  id: z.string(),
  url: z.string(),
  testCaseName: z.string(),
  testCaseDescription: z.string(),
  productName: z.string(),
  productVersion: z.string(),
  endCustomers: z.array(z.enum(ACTIVITY_AREAS)),
  status: z.literal('ACTIVE'),
  totalPacks: z.int(),
  downloadedAt: instant.nullable(),
  madeByToken: z.boolean().describe('True if an API token created it. Nobody has to download such a set first'),
  createdBy: z.string().nullable().describe('The id of the person who created it, or whose API token did'),
  createdAt: instant,
  updatedAt: instant,
});
export type TestPackage = z.output<typeof testPackage>;

export const packLabel = z.object({
  scenario: z.enum(SCENARIO_NAMES),
  scheme: z.enum(SCHEMES),
  productCode: z.string(),
  batchId: z.string(),
  expiryDate: z.string(),
  serialNumber: z.string(),
  nhrn: z.string().optional(),
});
export type PackLabel = z.output<typeof packLabel>;

const listedPack = packLabel.extend({ state: z.enum(PACK_STATES), reason: z.enum(REASONS).optional() });
export type ListedPack = z.output<typeof listedPack>;

/** A pack of the ANSWERS check shows only its label until it has been reported. */
const secretPack = packLabel.extend({ scenario: z.literal(HIDDEN), state: z.literal(HIDDEN) });
const place = {
  setId: z.string(),
  setName: z.string(),
  isOfRun: z.boolean().describe('Whether the set is a baseline or a practice run'),
  check: z.enum(CHECKS).optional(),
};
const packInSet = z.union([listedPack.extend(place), secretPack.extend(place)]);
export type PackInSet = z.output<typeof packInSet>;

export const testPackRoutes = routes({
  list: {
    method: 'GET',
    path: '/std-test-package/4user',
    summary: 'The supplier’s standard sets, newest first',
    access: 'pipeline',
    topic: 'packs',
    response: z.array(testPackage),
  },
  create: {
    method: 'POST',
    path: '/std-test-package/create',
    summary:
      'Create a set with every scenario. The previous set must have been downloaded, unless an API token creates either of them',
    access: 'pipeline',
    body: packageRequest.extend({ packCount: z.int().min(1).max(MAX_ACTIVE_PACKS).default(DEFAULT_ACTIVE_PACKS) }),
    status: 201,
    response: testPackage,
  },
  download: {
    method: 'GET',
    path: '/std-test-package/download/:id',
    summary: 'Download a set',
    access: 'download',
    linkKind: 'standardSet',
    params: idParams,
    query: downloadQuery,
    response: 'file',
  },
  packs: {
    method: 'GET',
    path: '/std-test-package/packs',
    summary: 'The packs of a set, with their current state',
    access: 'pipeline',
    topic: 'log',
    q: z.object({
      packageId: anyId,
      scenario: z.enum(SCENARIO_NAMES).optional(),
      serial: blankable(line(100)),
      ...pageRequest,
    }),
    response: paged(listedPack),
  },
  pack: {
    method: 'GET',
    path: '/sandbox/pack',
    summary: 'The pack with this serial number, in any of the supplier’s sets',
    access: 'pipeline',
    topic: 'log',
    q: z.object({ serial: line(100) }),
    response: z.object({ pack: packInSet.nullable() }),
  },
  remove: {
    method: 'DELETE',
    path: '/std-test-package/:id',
    summary: 'Delete a standard set and its packs. Its calls stay in the account’s log',
    access: 'pipeline',
    params: idParams,
  },
});
