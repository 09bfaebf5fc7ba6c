import type { UseQueryResult } from '@tanstack/react-query';
import type { baselineRoutes } from '../../../contract/baseline.ts';
import type { callLogRoutes } from '../../../contract/call-log.ts';
import type { RouteAnswer, RouteInput } from '../../../contract/route.ts';
import { SECOND } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { countChanges, KEEP_ROWS, useApi } from '../../api/queries.ts';

type LogRoute = typeof callLogRoutes.ofAccount | typeof callLogRoutes.ofSet | typeof baselineRoutes.results;
/** It also holds the count of changes when its fetch began, and the time when all of its rows were last fetched. */
type LogPage = RouteAnswer<LogRoute> & { changes: ReturnType<typeof countChanges>; wholeAt: number };
type LogQuery = NonNullable<RouteInput<LogRoute>['q']>;

/** A lost event must not leave a row outdated for long. */
const LONGEST_KEPT = 30 * SECOND;

function hasOnlyGrown({ changes: before, wholeAt }: LogPage, { newCalls, otherChanges }: LogPage['changes']): boolean {
  return (
    newCalls > before.newCalls && otherChanges === before.otherChanges && performance.now() - wholeAt < LONGEST_KEPT
  );
}

/** One page of a log. While calls are only being added, the first page fetches just the new ones. */
export function useLogPage(route: LogRoute, q: LogQuery): UseQueryResult<RouteAnswer<LogRoute>> {
  async function fetchPage(shown: LogPage | undefined): Promise<LogPage> {
    const changes = countChanges();
    // A new call can turn a search for a part of a text into a search for a whole one.
    const { docs: kept, wholeAt } =
      shown && q.page === 1 && !q.search && hasOnlyGrown(shown, changes)
        ? shown
        : { docs: [], wholeAt: performance.now() };
    const page = await api(route, { q: { ...q, newerThan: kept[0]?.nmvsTrxId } });
    return { ...page, changes, wholeAt, docs: [...page.docs, ...kept].slice(0, Math.min(page.limit, page.totalDocs)) };
  }
  return useApi(
    route,
    { q },
    { ...KEEP_ROWS, queryFn: ({ client, queryKey }) => fetchPage(client.getQueryData(queryKey)) },
  );
}
