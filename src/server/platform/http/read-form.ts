import { finished } from 'node:stream/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import fastq from 'fastq';
import { ApiError } from '../../../contract/errors.ts';
import { FILE_TOO_LARGE, MAX_UPLOAD_BYTES } from '../../../contract/fields.ts';

export const FORM_LIMITS = { fileSize: MAX_UPLOAD_BYTES, files: 1, fields: 20, fieldSize: 64 * 1024 };

/** A file is in memory several times over until it is stored, so only a few large ones are read at once. */
const SMALL_FORM_BYTES = 1024 * 1024;
const largeForms = fastq.promise((work: () => Promise<void>) => work(), 2);

async function waitInQueue({ headers }: FastifyRequest, reply: FastifyReply): Promise<void> {
  if (Number(headers['content-length']) <= SMALL_FORM_BYTES) return;
  const answered = finished(reply.raw).catch(() => {});
  await new Promise<void>((start) =>
    largeForms.push(() => {
      start();
      return answered;
    }),
  );
}

/** Browsers and curl escape only these three characters, so any other percent sign belongs to the name. */
function unescapeFileName(name: string): string {
  return name.replace(/%(22|0A|0D)/g, decodeURIComponent);
}

/** Makes a multipart form the request's body, whatever the order of its parts, so that its schema can check it. */
export async function readForm(request: FastifyRequest, reply: FastifyReply): Promise<void> {
  if (!request.isMultipart()) throw new ApiError(415, 'Send this as multipart/form-data.');
  await waitInQueue(request, reply);
  const body = new Map<string, unknown>();
  try {
    for await (const part of request.parts()) {
      const earlier = body.get(part.fieldname);
      const value =
        part.type === 'file'
          ? new File([(await part.toBuffer()) as Buffer<ArrayBuffer>], unescapeFileName(part.filename ?? ''))
          : part.value;
      // Many clients send a list by repeating its field.
      body.set(part.fieldname, earlier === undefined ? value : [earlier, value].flat());
    }
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    if (code === 'FST_REQ_FILE_TOO_LARGE')
      throw new ApiError(413, [FILE_TOO_LARGE], { fields: { file: FILE_TOO_LARGE } });
    throw new ApiError(400, `The form could not be read: ${message}.`);
  }
  request.body = Object.fromEntries(body);
}
