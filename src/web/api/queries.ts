import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { ApiError } from '../../contract/errors.ts';
import type { Topic } from '../../contract/live.ts';
import type { Route, RouteAnswer, RouteInput } from '../../contract/route.ts';
import { api, sessionFor } from './client.ts';
import { staffSession, supplierSession } from './session.ts';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: ApiError;
  }
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // Retry once, and only after a connection error.
    queries: {
      staleTime: 5000,
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && error.body?.statusCode === 0,
    },
    mutations: { networkMode: 'always' },
  },
});

for (const store of [supplierSession, staffSession]) {
  let token = store.get()?.token;
  store.subscribe(() => {
    if (token === store.get()?.token) return;
    token = store.get()?.token;
    // A new token may be for another country, so cached answers are dropped. An open page keeps its data until the new
    // data has arrived, because its forms would otherwise be removed with what was typed into them.
    queryClient.removeQueries({ type: 'inactive' });
    if (token) void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[3] === store.accountKey() });
  });
}

const heard = { newCalls: 0, otherChanges: 0 };

/** How often the page was told that calls were added to the log, and how often that anything else may have changed. */
export const countChanges = (): typeof heard => ({ ...heard });

export function refetch(given?: Topic[]): Promise<void> {
  heard[given?.every((topic) => topic === 'new-calls') ? 'newCalls' : 'otherChanges'] += 1;
  const topics = given?.map<Topic>((topic) => (topic === 'new-calls' ? 'log' : topic));
  const isAffected = ({ queryKey: [topic] }: { queryKey: readonly unknown[] }): boolean =>
    topics ? topics.includes(topic as Topic) : topic !== undefined;
  // Do not cancel a running fetch. With a constant stream of events, no fetch would ever finish.
  const wasFetching = queryClient.isFetching({ predicate: isAffected }) > 0;
  const invalidate = (): Promise<void> =>
    queryClient.invalidateQueries({ predicate: isAffected }, { cancelRefetch: false });
  return wasFetching ? invalidate().then(invalidate) : invalidate();
}

/** Call this before going to a page that must not start with an outdated answer of this route. */
export function forgetAnswers({ topic, path }: Route): void {
  queryClient.removeQueries({ queryKey: [topic, path], type: 'inactive' });
}

type Options<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey'>;

/** For a paged or filtered list: shows the old rows until the new rows have loaded. */
export const KEEP_ROWS = { placeholderData: keepPreviousData };

/** For data without live events: a guest has no socket, and a sandbox call sends staff no event. */
export const POLLED = { refetchInterval: 20_000 };

export function useApi<R extends Route>(
  route: R,
  input: RouteInput<R>,
  options?: Options<RouteAnswer<R>>,
): UseQueryResult<RouteAnswer<R>> {
  const queryKey = [route.topic, route.path, input, sessionFor(route)?.accountKey()];
  return useQuery({ queryKey, queryFn: () => api(route, input), ...options });
}

/**
 * A mutation that a button starts. It stays pending until the page's queries are refetched. `onSuccess` runs even if
 * the user has left the page.
 */
export function useAction<R extends Route>(
  route: R,
  onSuccess?: (answer: RouteAnswer<R>) => void,
): UseMutationResult<RouteAnswer<R>, ApiError, RouteInput<R>> {
  return useMutation({
    mutationFn: (input: RouteInput<R>) => api(route, input),
    onSuccess,
    onSettled: () => refetch(),
  });
}
