import type { ScanLabels } from '../../../contract/baseline.ts';
import { invalidInput } from '../../../contract/errors.ts';
import { tidyFileName } from '../../../contract/fields.ts';
import { detectFileType } from '../../platform/formats/detect-file-type.ts';
import type { Platform } from '../../platform/platform.ts';
import { scanFile } from './scan-file.ts';

export interface Upload {
  fileName: string;
  type: string;
  content: Buffer;
  scanLabels: ScanLabels;
}

export interface AllowedFiles {
  /** As `detectFileType` names them. */
  extensions: string[];
  /** For example: "PDF or ODT" */
  description: string;
  /** For a file that has no name. */
  defaultName: string;
}

/** Judges a file by its content, and scans it. */
export async function readUpload(platform: Platform, file: File, allowed: AllowedFiles): Promise<Upload> {
  const content = Buffer.from(await file.arrayBuffer());
  const kind = await detectFileType(content);
  if (!kind || !allowed.extensions.includes(kind.ext)) {
    throw invalidInput({
      file: `The content of this file is ${kind ? `of type ${kind.ext.toUpperCase()}` : 'not a document'}. Allowed: ${allowed.description}.`,
    });
  }
  // The extension must match the content.
  // A computer opens a file by its extension, and a valid PDF can also be a script.
  const name = tidyFileName(file.name) || allowed.defaultName;
  const endings = kind.ext === 'jpg' ? ['.jpg', '.jpeg'] : [`.${kind.ext}`];
  const isRight = endings.some((ending) => name.toLowerCase().endsWith(ending));
  const fileName = isRight ? name : tidyFileName(`${name}.${kind.ext}`);
  return { fileName, type: kind.mime, content, scanLabels: await scanFile(platform, content) };
}
