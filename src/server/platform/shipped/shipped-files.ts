import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The package's root is four folders up, from src/ and from dist/ alike. */
export function shippedPath(relativePath: string): string {
  return fileURLToPath(new URL(`../../../../${relativePath}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(shippedPath('package.json'), 'utf8')).version;
