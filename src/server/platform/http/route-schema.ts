import type { FastifySchema } from 'fastify';
import { z } from 'zod';
import { permissionFor, rolesThatMay } from '../../../contract/roles.ts';
import { fullPath, type Route } from '../../../contract/route.ts';

const MAX_Q_LENGTH = 4096;

const errorBody = z
  .object({
    statusCode: z.int(),
    message: z.union([z.string(), z.array(z.string())]),
    reason: z.string().optional(),
    fields: z.record(z.string(), z.string()).optional(),
  })
  .describe('An error');

function decodeQ(text: string | undefined, context: z.RefinementCtx): unknown {
  try {
    // A + that was not escaped in the URL arrives as a space.
    return text ? JSON.parse(Buffer.from(text.replaceAll(' ', '+'), 'base64').toString()) : {};
  } catch {
    context.addIssue('Must be JSON in UTF-8, encoded as base64.');
    return z.NEVER;
  }
}

function qParameter(schema: z.ZodType): z.ZodType {
  const { $schema: _dialect, ...contentSchema } = z.toJSONSchema(schema, { io: 'input' });
  const encoded = z
    .string()
    .max(MAX_Q_LENGTH)
    .meta({ contentEncoding: 'base64', contentMediaType: 'application/json', contentSchema });
  return encoded.prefault('').transform(decodeQ).pipe(schema);
}

const BEARER = { bearer: [] };
const SECURITY: Record<Route['access'], Record<string, string[]>[]> = {
  public: [],
  demo: [{}, BEARER],
  supplier: [BEARER],
  pipeline: [BEARER],
  link: [BEARER, { downloadToken: [] }],
  download: [BEARER, { downloadToken: [] }],
  reviewer: [BEARER],
  admin: [BEARER],
};

function describeRoles(route: Route): string {
  const isForSuppliers = ['supplier', 'pipeline', 'link', 'download'].includes(route.access);
  return isForSuppliers ? ` Roles: ${rolesThatMay(permissionFor(route)).join(', ')}.` : '';
}

/** One schema checks the request, shapes the answer and writes the OpenAPI file. */
export function routeSchema(route: Route): FastifySchema {
  const { params, query, q, body, response = z.object({}) } = route;
  const answer =
    response === 'file'
      ? { description: 'The file', content: { '*/*': { schema: z.string().meta({ format: 'binary' }) } } }
      : response;
  return {
    summary: route.summary,
    description: `Access: ${route.access}.${describeRoles(route)}${route.captcha ? ' Needs a solved captcha in the header X-Captcha-Token.' : ''}`,
    tags: [route.path.split('/')[1] ?? ''],
    security: SECURITY[route.access],
    ...(params && { params }),
    ...((query || q) && { querystring: z.object({ ...query?.shape, ...(q && { q: qParameter(q) }) }) }),
    ...(body && { body }),
    ...(route.multipart && { consumes: ['multipart/form-data'] }),
    response: { [route.status ?? 200]: answer, default: errorBody },
  };
}

type Operations = Record<string, { requestBody: { required: boolean } }>;

/** The generator marks every body as required. A generated client would then have to send one, even with a DELETE. */
export function withOptionalBodies<Document extends { paths?: object }>(
  document: Document,
  endpoints: { route: Route }[],
): Document {
  const paths = document.paths as Record<string, Operations>;
  for (const { route } of endpoints) {
    const operation = paths[fullPath(route).replace(/:(\w+)/g, '{$1}')]?.[route.method.toLowerCase()];
    if (operation && route.body?.safeParse(null).success) operation.requestBody.required = false;
  }
  return document;
}
