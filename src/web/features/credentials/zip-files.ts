import { zipSync } from 'fflate';
import type { Files } from './certificate-files.ts';

const UNIX = 3;
const OWNER_ONLY = 0o100600 * 2 ** 16;

/** The files hold a private key, so only their owner may read them after unpacking. */
export function zipFiles(files: Files): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(files, { os: UNIX, attrs: OWNER_ONLY }));
}
