import { z } from 'zod';
import { revoked } from './baseline.ts';
import { certificate } from './certificates.ts';
import { idParams, instant } from './fields.ts';
import { paged, pageQuery } from './paging.ts';
import { routes } from './route.ts';
import { packageRequest } from './test-packs.ts';
import { ACTIVITY_AREAS, CERTIFICATION_STATUSES } from './vocabulary.ts';

const listedProduct = z.object({
  name: z.string(),
  newestVersion: z.string().describe('The version that was started last'),
  versionCount: z.int(),
  countryNames: z.array(z.string()),
  validCertificates: z.int(),
  updatedAt: instant,
});
export type ListedProduct = z.output<typeof listedProduct>;

/** One version in one country. */
const productBaseline = z.object({
  id: z.string(),
  packageId: z.string(),
  country: z.string(),
  countryName: z.string(),
  status: z.enum(CERTIFICATION_STATUSES),
  revoked,
  endCustomers: z.array(z.enum(ACTIVITY_AREAS)),
  createdAt: instant,
  updatedAt: instant,
  certificates: z.array(certificate).describe('Valid and revoked, newest first'),
});

const product = z.object({
  name: z.string(),
  companyName: z.string(),
  versions: z
    .array(z.object({ version: z.string(), baselines: z.array(productBaseline) }))
    .describe('The version that was started last comes first'),
});
export type Product = z.output<typeof product>;

export const productRoutes = routes({
  list: {
    method: 'GET',
    path: '/baseline/products',
    summary: 'The products that have a baseline in any country, last changed first',
    access: 'pipeline',
    topic: 'baselines',
    query: pageQuery,
    response: paged(listedProduct),
  },
  one: {
    method: 'GET',
    path: '/baseline/product',
    summary: 'A product with its versions, countries and certificates',
    access: 'pipeline',
    topic: 'baselines',
    // A name can hold any character, and a path cannot: ".." would be removed from it.
    query: z.object({ name: packageRequest.shape.productName }),
    response: product,
  },
  ofBaseline: {
    method: 'GET',
    path: '/console/baselines/:id/product',
    summary: 'The product of a baseline, with its versions and certificates in the reviewer’s countries',
    access: 'reviewer',
    topic: 'baselines',
    params: idParams,
    response: product,
  },
});
