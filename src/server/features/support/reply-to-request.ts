import { eq, type SQL, sql } from 'drizzle-orm';
import { fullName } from '../../../contract/company.ts';
import { ApiError, found } from '../../../contract/errors.ts';
import { type AttachedFile, FILE_KINDS, MAX_FILES, MAX_REPLIES, type ReplyForm } from '../../../contract/support.ts';
import { formatGibibytes, QUOTAS } from '../../../domain/retention.ts';
import { after, MINUTE } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import { readFile, storeFile } from '../../platform/database/stored-files.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { User } from '../accounts/account.ts';
import { readUpload, type Upload } from '../uploads/read-upload.ts';
import { assertWarningWasSeen, isFlagged } from '../uploads/scan-file.ts';
import { findRequest, lockRequest, type Request, toQueueItem } from './find-requests.ts';
import { announceChange, notifyDesk } from './notify-desk.ts';
import { IS_OF_GUEST } from './request-links.ts';
import { type StoredReply, supportRequests } from './tables.ts';

const ALLOWED_FILES = {
  extensions: ['pdf', 'docx', 'odt', 'png', 'jpg'],
  description: FILE_KINDS,
  defaultName: 'file',
};
const REPEAT_WINDOW = 10 * MINUTE;

async function assertFileQuota(db: Db, { supplierId }: Request, bytes: number): Promise<void> {
  const { stored } = only(
    await db
      .select({ stored: sql<number>`coalesce(sum(${supportRequests.fileBytes}), 0)::float8` })
      .from(supportRequests)
      .where(supplierId ? eq(supportRequests.supplierId, supplierId) : IS_OF_GUEST),
  );
  if (stored + bytes <= QUOTAS.supportFileBytes) return;
  throw new ApiError(
    409,
    `The space of ${formatGibibytes(QUOTAS.supportFileBytes)} for attached files is full. Send your reply without the file.`,
  );
}

function assertHasRoom({ replies }: Request, hasFile: boolean): void {
  if (replies.filter(({ fromSender }) => fromSender).length >= MAX_REPLIES)
    throw new ApiError(409, `A request can have at most ${MAX_REPLIES} replies. Please send a new request.`);
  if (hasFile && replies.filter(({ file }) => file).length >= MAX_FILES)
    throw new ApiError(409, `A request can have at most ${MAX_FILES} files. Send your reply without the file.`);
}

/** A reply that is sent again because the portal's answer was lost is stored only once. */
async function isRepeated(
  { tx, now }: Transaction,
  { replies }: Request,
  reply: StoredReply,
  upload?: Upload,
): Promise<boolean> {
  const last = replies.at(-1);
  if (!last?.fromSender || new Date(last.at) < after(now, -REPEAT_WINDOW)) return false;
  if (last.userId !== reply.userId || last.message !== reply.message) return false;
  return last.file && upload ? upload.content.equals(await readFile(tx, last.file.id)) : !last.file && !upload;
}

async function attach(tx: Db, { fileName, type, content, scanLabels }: Upload): Promise<AttachedFile> {
  const id = await storeFile(tx, content);
  return { id, name: fileName, type, size: content.length, scanLabels, flagged: isFlagged(scanLabels) };
}

/** `author` is left out for a guest. */
export async function replyToRequest(
  platform: Platform,
  scope: SQL,
  id: string,
  { message = '', file }: ReplyForm,
  author?: User,
): Promise<void> {
  const { config, db, throttle, transact } = platform;
  const unlocked = await findRequest(db, scope, id);
  await throttle.hit('comments', author?.id ?? id);
  if (file && config.rateLimits) await assertFileQuota(db, unlocked, file.size);
  const upload = file && (await readUpload(platform, file, ALLOWED_FILES));
  await transact(async (transaction) => {
    const { tx, now, publish } = transaction;
    const request = await lockRequest(tx, scope, id);
    const by = fullName(author ?? request.form);
    const reply: StoredReply = { by, at: now.toISOString(), message, fromSender: true, userId: author?.id };
    if (request.status === 'OPEN' && (await isRepeated(transaction, request, reply, upload))) return;
    assertHasRoom(request, upload !== undefined);
    const attached = upload && (await attach(tx, upload));
    await tx
      .update(supportRequests)
      .set({
        status: 'OPEN',
        replies: [...request.replies, { ...reply, file: attached }],
        fileBytes: request.fileBytes + (attached?.size ?? 0),
      })
      .where(eq(supportRequests.id, id));
    await notifyDesk(
      transaction,
      toQueueItem(request, config.publicUrl),
      `A reply to support request ${request.reference}`,
      [`${by} has replied${attached ? ', and attached a file' : ''}.`, ...(message ? [{ quote: message }] : [])],
    );
    announceChange(publish, request);
  });
}

export async function readAttachedFile(
  db: Db,
  { replies }: Request,
  fileId: string,
  acknowledged: string | undefined,
): Promise<FileAnswer> {
  const { name, type, scanLabels } = found(replies.find(({ file }) => file?.id === fileId)?.file, 'File');
  assertWarningWasSeen(scanLabels, acknowledged);
  return { name, type, content: await readFile(db, fileId) };
}
