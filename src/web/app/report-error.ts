import { siteRoutes } from '../../contract/site.ts';
import { api } from '../api/client.ts';

/** A replay records the page's address, so none is made of a visit that began with a mailed link's token. */
const cameByMailedLink = new URLSearchParams(location.search).has('t');

const reporter = api(siteRoutes.about, {})
  .then(async ({ sentryDsn }) =>
    sentryDsn && !cameByMailedLink ? (await import('./error-reporting.ts')).startErrorReporting(sentryDsn) : undefined,
  )
  .catch(() => undefined);

/** For errors that React has caught, which no global handler sees. */
export function reportError(error: unknown): void {
  void reporter.then((report) => report?.(error));
}
