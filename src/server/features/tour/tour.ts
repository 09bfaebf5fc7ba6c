import { readFile as readFromDisk } from 'node:fs/promises';
import { invalidInput } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteFile, readFile, storeFile } from '../../platform/database/stored-files.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import { shippedPath } from '../../platform/shipped/shipped-files.ts';
import type { Transaction } from '../../platform/transact.ts';
import { readSetting, saveSetting } from '../site/settings.ts';

export async function tourVideo(db: Db): Promise<FileAnswer> {
  const own = await readSetting(db, 'tour');
  if (own) return { name: 'tour', type: own.type, content: await readFile(db, own.videoId) };
  return { name: 'tour.webm', type: 'video/webm', content: await readFromDisk(shippedPath('content/tour/tour.webm')) };
}

export async function tourCaptions(db: Db): Promise<FileAnswer> {
  const own = await readSetting(db, 'tour');
  return {
    name: 'tour.vtt',
    type: 'text/vtt; charset=utf-8',
    content: await (own ? readFile(db, own.captionsId) : readFromDisk(shippedPath('content/tour/tour.vtt'))),
  };
}

export async function replaceTour(
  transaction: Transaction,
  actor: string,
  file: File,
  captions: string,
): Promise<void> {
  const { tx } = transaction;
  const video = Buffer.from(await file.arrayBuffer());
  const type = (await detectFileType(video))?.mime;
  if (type !== 'video/webm' && type !== 'video/mp4')
    throw invalidInput({ file: 'Browsers cannot play this file as a video. Allowed: WebM or MP4.' });
  const before = await readSetting(tx, 'tour');
  for (const fileId of before ? [before.videoId, before.captionsId] : []) await deleteFile(tx, fileId);
  await saveSetting(transaction, actor, 'tour', {
    type,
    videoId: await storeFile(tx, video),
    captionsId: await storeFile(tx, Buffer.from(captions)),
  });
}
