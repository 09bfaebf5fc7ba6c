import {
  browserTracingIntegration,
  captureException,
  init,
  makeFetchTransport,
  replayIntegration,
} from '@sentry/react';
import { withoutQueryStrings } from './without-query-strings.ts';

/**
 * Removes query strings in the transport, because Sentry's own hooks do not see a replay's URL list or page snapshots.
 */
const transport: typeof makeFetchTransport = (options) => {
  const { send, flush } = makeFetchTransport(options);
  return {
    flush,
    send: ([header, items]) => send([header, items.map(withoutQueryStrings)] as Parameters<typeof send>[0]),
  };
};

/** This module is loaded only if the operator has set SENTRY_DSN. */
export function startErrorReporting(dsn: string): typeof captureException {
  const replay = replayIntegration({
    maskAllText: true,
    maskAllInputs: true,
    blockAllMedia: true,
    maskAttributes: ['title', 'placeholder', 'aria-label', 'alt'],
    // A link's URL is recorded unmasked, and its query string may contain a token.
    block: ['a[href*="?"]'],
    // Compression needs a blob worker, which the content security policy forbids.
    // It would also hide query strings from the transport.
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
