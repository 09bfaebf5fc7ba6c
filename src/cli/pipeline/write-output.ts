import { mkdirSync, type WriteFileOptions, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { CommandError, messageOf } from './command-error.ts';

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function writeOutput(path: string, content: string | Buffer, options?: WriteFileOptions): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, options);
  } catch (error) {
    throw new CommandError(`${path} could not be written: ${messageOf(error)}.`);
  }
}
