import { ApiError } from '../../contract/errors.ts';
import { sha256 } from './crypto/secrets.ts';

/** Identifies the stored state of the values that a form edits. Pass the values in the same order each time. */
export function revisionOf(values: unknown): string {
  return sha256(JSON.stringify(values)).slice(0, 16);
}

/** Refuses a change that was written on top of older values. Lock the stored values before reading `current`. */
export function refuseIfChanged(read: string | undefined, current: string): void {
  if (read === undefined || read === current) return;
  throw new ApiError(409, 'This was changed after you opened it. Nothing was saved.', { reason: 'changed_meanwhile' });
}
