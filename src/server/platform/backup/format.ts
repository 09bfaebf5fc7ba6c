// The layout is described in docs/backup.md. Every later release must read what this one writes.
import { createHash, hkdfSync, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { deflate, inflateSync } from 'node:zlib';
import { z } from 'zod';
import { seal, unseal } from '../crypto/secrets.ts';
import { StartupError } from '../startup-error.ts';

const FORMAT = 1;
const MAGIC = 'nmvs-portal backup ';
const FIELD_BYTES = 32;
const LARGEST_RECORD = 256 * 1024 * 1024;

const record = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('start'), schema: z.int(), release: z.string(), takenAt: z.iso.datetime() }),
  z.object({
    kind: z.literal('rows'),
    table: z.string(),
    /** Each column's values, as PostgreSQL writes them as text. */
    columns: z
      .array(z.object({ name: z.string(), values: z.array(z.string().nullable()) }))
      .min(1)
      .refine((columns) => new Set(columns.map(({ values }) => values.length)).size === 1),
  }),
  z.object({ kind: z.literal('end'), sequences: z.array(z.object({ name: z.string(), value: z.string() })) }),
]);
export type BackupRecord = z.infer<typeof record>;

export interface Source {
  size: number;
  read(position: number, length: number): Promise<Buffer>;
}

const digest = (bytes: Buffer): Buffer => createHash('sha256').update(bytes).digest();
/** Each record has a key of its own, so none can be dropped, moved or taken from another backup. */
const subkey = (secretKey: string, salt: Buffer, purpose: string | number): Buffer =>
  Buffer.from(hkdfSync('sha256', secretKey, salt, `nmvs-portal backup ${purpose}`, FIELD_BYTES));

export async function* encodeBackup(
  records: AsyncIterable<unknown> | Iterable<unknown>,
  secretKey: string,
): AsyncGenerator<Buffer> {
  const salt = randomBytes(FIELD_BYTES);
  const header = Buffer.concat([Buffer.from(`${MAGIC}${FORMAT}\n`), salt, subkey(secretKey, salt, 'check')]);
  yield Buffer.concat([header, digest(header)]);
  let index = 0;
  for await (const each of records) {
    const packed = await promisify(deflate)(JSON.stringify(each), { level: 3 });
    const sealed = seal(subkey(secretKey, salt, index++), packed);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(sealed.length);
    yield Buffer.concat([length, sealed]);
  }
}

export const NEWER_BACKUP = 'The backup was made by a newer release of nmvs-portal; upgrade this one.';
const cutOff = (): Error => new StartupError('The backup is cut off or damaged: it ends too early.');
const altered = (): Error => new StartupError('The backup has been altered or damaged.');

class Cursor {
  position = 0;
  constructor(readonly source: Source) {}

  take(length: number): Promise<Buffer> {
    if (this.position + length > this.source.size) throw cutOff();
    if (length > LARGEST_RECORD) throw altered();
    this.position += length;
    return this.source.read(this.position - length, length);
  }
}

/** Gives the salt. The header has its own digest, so that a damaged file is not reported as a wrong key. */
async function readHeader(cursor: Cursor, secretKey: string): Promise<Buffer> {
  const start = (await cursor.source.read(0, Math.min(FIELD_BYTES, cursor.source.size))).toString('latin1');
  const [line, format] = new RegExp(`^${MAGIC}([1-9]\\d*)\\r?\\n`).exec(start) ?? [];
  if (!line && `${MAGIC}${FORMAT}`.startsWith(start)) throw cutOff();
  if (!line) throw new StartupError('The file is not a backup of nmvs-portal, or its start is damaged.');
  if (Number(format) > FORMAT) throw new StartupError(NEWER_BACKUP);
  const header = await cursor.take(line.length + 2 * FIELD_BYTES);
  if (!digest(header).equals(await cursor.take(FIELD_BYTES))) throw altered();
  const salt = header.subarray(line.length, -FIELD_BYTES);
  if (!subkey(secretKey, salt, 'check').equals(header.subarray(-FIELD_BYTES)))
    throw new StartupError('SECRET_KEY is not the key that this backup was made with.');
  return salt;
}

function openRecord(key: Buffer, sealed: Buffer): BackupRecord {
  try {
    return record.parse(JSON.parse(inflateSync(unseal(key, sealed), { maxOutputLength: LARGEST_RECORD }).toString()));
  } catch {
    throw altered();
  }
}

/** Gives one start record, the records with rows, and one end record. An error says what is wrong with the file. */
export async function* decodeBackup(source: Source, secretKey: string): AsyncGenerator<BackupRecord> {
  const cursor = new Cursor(source);
  const salt = await readHeader(cursor, secretKey);
  for (let index = 0; ; index += 1) {
    const sealed = await cursor.take((await cursor.take(4)).readUInt32BE());
    const next = openRecord(subkey(secretKey, salt, index), sealed);
    if ((next.kind === 'start') !== (index === 0)) throw altered();
    if (next.kind === 'end' && cursor.position < source.size) throw altered();
    yield next;
    if (next.kind === 'end') return;
  }
}
