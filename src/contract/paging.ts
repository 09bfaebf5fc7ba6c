import { z } from 'zod';

const DEFAULT_PAGE_SIZE = 10;
const MAX_PAGE_SIZE = 100;

export const pageRequest = {
  page: z.int().min(1).max(10_000_000).default(1),
  limit: z.int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
};

/** The same, as plain query parameters. */
export const pageQuery = z.object({
  page: z.coerce.number<string>().pipe(pageRequest.page.unwrap()).default(1),
  limit: z.coerce.number<string>().pipe(pageRequest.limit.unwrap()).default(DEFAULT_PAGE_SIZE),
});

export const FIRST_PAGE: PageRequest = { page: 1, limit: DEFAULT_PAGE_SIZE };

const pageFacts = z.object({
  totalDocs: z.int(),
  limit: z.int(),
  page: z.int(),
  totalPages: z.int(),
  offset: z.int(),
  hasPrevPage: z.boolean(),
  hasNextPage: z.boolean(),
  prevPage: z.int().optional(),
  nextPage: z.int().optional(),
  pagingCounter: z.int(),
});

export interface PageRequest {
  page: number;
  limit: number;
}
export type Page<Doc> = z.output<typeof pageFacts> & { docs: Doc[] };

export function paged<Doc extends z.ZodType>(
  doc: Doc,
): z.ZodObject<typeof pageFacts.shape & { docs: z.ZodArray<Doc> }> {
  return z.object({ ...pageFacts.shape, docs: z.array(doc) });
}

export function offsetOf({ page, limit }: PageRequest): number {
  return (page - 1) * limit;
}

export function toPage<Doc>(docs: Doc[], totalDocs: number, { page, limit }: PageRequest): Page<Doc> {
  const totalPages = Math.max(1, Math.ceil(totalDocs / limit));
  const offset = offsetOf({ page, limit });
  const hasPrevPage = page > 1;
  const hasNextPage = page < totalPages;
  const prevPage = hasPrevPage ? page - 1 : undefined;
  const nextPage = hasNextPage ? page + 1 : undefined;
  return {
    docs,
    totalDocs,
    limit,
    page,
    totalPages,
    offset,
    hasPrevPage,
    hasNextPage,
    prevPage,
    nextPage,
    pagingCounter: offset + 1,
  };
}
