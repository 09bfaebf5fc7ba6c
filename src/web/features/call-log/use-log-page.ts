import type { UseQueryResult } from '@tanstack/react-query';
import type { baselineRoutes } from '../../../contract/baseline.ts';
import type { callLogRoutes } from '../../../contract/call-log.ts';
import type { RouteAnswer, RouteInput } from '../../../contract/route.ts';
import { api } from '../../api/client.ts';
import { countChanges, KEEP_ROWS, useApi } from '../../api/queries.ts';

type LogRoute = typeof callLogRoutes.ofAccount | typeof callLogRoutes.ofSet | typeof baselineRoutes.results;
/** `changes` is their count when the fetch began. */
type LogPage = RouteAnswer<LogRoute> & { changes?: number };
type LogQuery = NonNullable<RouteInput<LogRoute>['q']>;

/** One page of a log. While calls are only being added, the first page fetches just the new ones. */
export function useLogPage(route: LogRoute, q: LogQuery): UseQueryResult<RouteAnswer<LogRoute>> {
  async function fetchPage(shown: LogPage | undefined): Promise<LogPage> {
    const changes = countChanges();
    // A new call can turn a search for a part of a text into a search for a whole one.
    const kept = shown?.changes === changes && q.page === 1 && !q.search ? shown.docs : [];
    const page = await api(route, { q: { ...q, newerThan: kept[0]?.nmvsTrxId } });
    return { ...page, changes, docs: [...page.docs, ...kept].slice(0, Math.min(page.limit, page.totalDocs)) };
  }
  return useApi(
    route,
    { q },
    { ...KEEP_ROWS, queryFn: ({ client, queryKey }) => fetchPage(client.getQueryData(queryKey)) },
  );
}
