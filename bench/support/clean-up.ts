import { rmSync } from 'node:fs';
import { tempFolder } from '../../tests/support/cli.ts';

const steps: (() => unknown)[] = [];

/** Runs when the part ends, fails or is interrupted. The steps run in reverse order. */
export function atEnd(step: () => unknown): void {
  steps.push(step);
}

export async function cleanUp(): Promise<void> {
  for (let step = steps.pop(); step; step = steps.pop()) {
    try {
      await step();
    } catch (error) {
      console.error(error);
    }
  }
}

export function scratchFolder(): string {
  const folder = tempFolder();
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
