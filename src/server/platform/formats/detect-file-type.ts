import { type FileTypeResult, fileTypeFromBuffer } from 'file-type';

/** PDF readers look for the header in this many bytes. */
const PDF_HEADER_WINDOW = 1024;
/** Only blanks and byte order marks may come first. Other text could make the file a page or a script as well. */
const PDF_HEADER = /^\s*%PDF-/;

/** Looks only at the content. The library throws for some damaged files. These count as an unknown type. */
export async function detectFileType(content: Buffer): Promise<FileTypeResult | undefined> {
  if (PDF_HEADER.test(content.toString('utf8', 0, PDF_HEADER_WINDOW))) return { ext: 'pdf', mime: 'application/pdf' };
  return fileTypeFromBuffer(content).catch(() => undefined);
}
