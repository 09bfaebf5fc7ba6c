import {
  browserTracingIntegration,
  captureException,
  init,
  makeFetchTransport,
  replayIntegration,
} from '@sentry/react';
import { withoutQueries } from './without-queries.ts';

/** Everything passes here. Sentry's own hooks see neither a replay's list of addresses nor its page snapshots. */
const transport: typeof makeFetchTransport = (options) => {
  const { send, flush } = makeFetchTransport(options);
  return { flush, send: ([header, items]) => send([header, items.map(withoutQueries)] as Parameters<typeof send>[0]) };
};

/** Loaded only where the operator has set SENTRY_DSN. */
export function startErrorReporting(dsn: string): typeof captureException {
  const replay = replayIntegration({
    maskAllText: true,
    maskAllInputs: true,
    blockAllMedia: true,
    maskAttributes: ['title', 'placeholder', 'aria-label', 'alt'],
    // A link's address is recorded unmasked, and a query may hold a token.
    block: ['a[href*="?"]'],
    // Compression would run in a worker from a blob, which the script policy forbids. It would also hide queries.
    useCompression: false,
  });
  init({
    dsn,
    integrations: [browserTracingIntegration(), replay],
    tracesSampleRate: 1,
    replaysSessionSampleRate: 0.1,
    replaysOnErrorSampleRate: 1,
    beforeBreadcrumb: (crumb) => (crumb.category?.startsWith('ui.') ? null : crumb),
    transport,
  });
  return captureException;
}
