import { browserTracingIntegration, captureException, init, replayIntegration } from '@sentry/react';

/** Queries hold tokens and search terms, so no report carries one. */
function withoutQueries<Report>(report: Report): Report {
  return JSON.parse(
    JSON.stringify(report, (key, value) =>
      key.endsWith('.query') ? undefined : typeof value === 'string' ? value.replace(/\?\w+=\S*/g, '') : value,
    ),
  );
}

/** Loaded only where the operator has set SENTRY_DSN. */
export function startErrorReporting(dsn: string): typeof captureException {
  const replay = replayIntegration({
    maskAllText: true,
    maskAllInputs: true,
    blockAllMedia: true,
    maskAttributes: ['title', 'placeholder', 'aria-label', 'alt', 'href'],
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
