import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { safeError } from '../server/platform/log.ts';
import { StartupError } from '../server/platform/startup-error.ts';

export function writeOutput(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new StartupError(`${path} could not be written: ${safeError(error).message}.`);
  }
}
