import type { FastifyRequest } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import { FILE_TOO_LARGE, MAX_UPLOAD_BYTES } from '../../../contract/fields.ts';

export const FORM_LIMITS = { fileSize: MAX_UPLOAD_BYTES, files: 1, fields: 20, fieldSize: 64 * 1024 };

/** Makes a multipart form the request's body, whatever the order of its parts, so that its schema can check it. */
export async function readForm(request: FastifyRequest): Promise<void> {
  if (!request.isMultipart()) throw new ApiError(415, 'Send this as multipart/form-data.');
  const body = new Map<string, unknown>();
  try {
    for await (const part of request.parts()) {
      body.set(
        part.fieldname,
        part.type === 'file' ? new File([new Uint8Array(await part.toBuffer())], part.filename ?? '') : part.value,
      );
    }
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    if (code === 'FST_REQ_FILE_TOO_LARGE')
      throw new ApiError(413, [FILE_TOO_LARGE], { fields: { file: FILE_TOO_LARGE } });
    throw new ApiError(400, `The form could not be read: ${message}.`);
  }
  request.body = Object.fromEntries(body);
}
