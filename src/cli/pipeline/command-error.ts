/** A problem that the user can fix. Its message is all that the command prints. */
export class CommandError extends Error {}

/** `fetch` gives the reason for a failure only as the error's cause. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return 'Unknown error';
  const message = error.message || String('code' in error ? error.code : error.name);
  return error.cause === undefined ? message : `${message} (${messageOf(error.cause)})`;
}
