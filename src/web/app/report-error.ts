import { api } from '../api/client.ts';
import { everyPageRoutes } from '../api/every-page-routes.ts';

/** A replay records the page's URL, so reporting stays off if the visit began with a token from a mailed link. */
const cameByMailedLink = new URLSearchParams(location.search).has('t');

const reporter = api(everyPageRoutes.about, {})
  .then(async ({ sentryDsn }) =>
    sentryDsn && !cameByMailedLink ? (await import('./error-reporting.ts')).startErrorReporting(sentryDsn) : undefined,
  )
  .catch(() => undefined);

/** Reports an error that React has caught. Global error handlers do not see these errors. */
export function reportError(error: unknown): void {
  void reporter.then((report) => report?.(error));
}
