import { browserTracingIntegration, captureException, init, replayIntegration } from '@sentry/react';

const DEEPEST = 12;

/** Queries hold tokens and search terms, so no report carries one. Sentry's own objects, which are not sent, pass as they are. */
function scrub(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.replace(/\?\w+=\S*/g, '');
  if (!value || depth > DEEPEST) return value;
  if (Array.isArray(value)) return value.map((item) => scrub(item, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  const kept = Object.entries(value).filter(([key]) => !key.endsWith('.query'));
  return Object.fromEntries(kept.map(([key, item]) => [key, scrub(item, depth + 1)]));
}

const withoutQueries = <Report>(report: Report): Report => scrub(report, 0) as Report;

/** Loaded only where the operator has set SENTRY_DSN. */
export function startErrorReporting(dsn: string): typeof captureException {
  const replay = replayIntegration({
    maskAllText: true,
    maskAllInputs: true,
    blockAllMedia: true,
    maskAttributes: ['title', 'placeholder', 'aria-label', 'alt'],
    // A link's address is recorded unmasked, and a query may hold a token.
    block: ['a[href*="?"]'],
    // Compression would run in a worker from a blob, which the script policy forbids.
    useCompression: false,
    beforeAddRecordingEvent: withoutQueries,
  });
  init({
    dsn,
    integrations: [browserTracingIntegration(), replay],
    tracesSampleRate: 1,
    replaysSessionSampleRate: 0.1,
    replaysOnErrorSampleRate: 1,
    beforeBreadcrumb: (crumb) => (crumb.category?.startsWith('ui.') ? null : withoutQueries(crumb)),
    beforeSend: withoutQueries,
    beforeSendTransaction: withoutQueries,
  });
  return captureException;
}
