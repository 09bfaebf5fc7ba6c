import { DrizzleQueryError } from 'drizzle-orm';
import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

/** A failed query's own message holds its parameters, which may be secrets. Its cause does not. */
export function safeError(error: unknown): { type: string; message: string; code?: unknown; stack?: string } {
  if (error instanceof DrizzleQueryError) return safeError(error.cause);
  if (!(error instanceof Error)) return { type: 'Error', message: 'Unknown error' };
  const code = 'code' in error ? error.code : undefined;
  const cause = error.cause === undefined ? '' : ` (${safeError(error.cause).message})`;
  return { type: error.name, message: (error.message || String(code)) + cause, code, stack: error.stack };
}

/** Always log an error together with a message. Otherwise pino prints the error's own message, which may hold secrets. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  const serializers = {
    err: safeError,
    // Queries hold tokens.
    req: ({ method, url }: { method: string; url: string }) => ({ method, path: url.split('?')[0] }),
  };
  return pino({ level, serializers, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}
