import { type FileTypeResult, fileTypeFromBuffer } from 'file-type';

/** By content alone. The library throws at some damaged files, which are of no known type either. */
export function detectFileType(content: Buffer): Promise<FileTypeResult | undefined> {
  return fileTypeFromBuffer(content).catch(() => undefined);
}
