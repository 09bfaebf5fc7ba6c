import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { ThrottledError } from '../abuse-guards/throttle.ts';
import { isOutage } from '../database/outage.ts';
import { CommitUnknownError } from '../transact.ts';

const SEND_JSON = 'Send a JSON object, with the header Content-Type: application/json.';

function explain(error: FastifyError | ApiError, request: FastifyRequest): ApiError {
  if (error instanceof ApiError) return error;
  if (hasZodFastifySchemaValidationErrors(error)) {
    // Without that header, curl sends a form, which arrives as text.
    if (error.validationContext === 'body' && typeof request.body === 'string')
      return invalidInput({ body: SEND_JSON });
    const fields: Record<string, string> = {};
    for (const { instancePath, message } of error.validation) {
      const path = instancePath.slice(1).replaceAll('/', '.') || (error.validationContext ?? 'body');
      fields[path] ??= message ?? '';
    }
    return invalidInput(fields);
  }
  // These are Fastify's own errors. Its message for a bad URL would repeat the query, which may hold a token.
  if (error.code === 'FST_ERR_BAD_URL') return new ApiError(400, 'The address is not a valid URL.');
  if (error.statusCode && error.statusCode < 500) return new ApiError(error.statusCode, error.message);
  request.log.error({ err: error }, 'A request failed');
  if (error instanceof CommitUnknownError)
    return new ApiError(
      503,
      'The database did not confirm this change. Check whether it was made before you repeat it.',
    );
  if (isOutage(error))
    return new ApiError(503, 'The portal’s database is unavailable or full. Please try again in a few minutes.');
  return new ApiError(
    500,
    `Something went wrong on our side. Please try again, or give support the reference ${request.id}.`,
  );
}

export function sendError(error: FastifyError | ApiError, request: FastifyRequest, reply: FastifyReply): void {
  const { body } = explain(error, request);
  if (error instanceof ThrottledError) reply.header('retry-after', error.retryAfterSeconds);
  reply.removeHeader('content-disposition').code(body.statusCode).type('application/json').send(body);
}
