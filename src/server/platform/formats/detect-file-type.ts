import { type FileTypeResult, fileTypeFromBuffer } from 'file-type';

/** Looks only at the content. The library throws for some damaged files. These count as an unknown type. */
export function detectFileType(content: Buffer): Promise<FileTypeResult | undefined> {
  return fileTypeFromBuffer(content).catch(() => undefined);
}
