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
    // Only a lost connection is worth a silent second try.
    queries: {
      staleTime: 5000,
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && error.body?.statusCode === 0,
    },
    mutations: { networkMode: 'always' },
  },
});

// What one sign-in fetched is not left for the next person at this browser.
for (const store of [supplierSession, staffSession]) {
  store.subscribe(() => store.get() ?? queryClient.removeQueries({ type: 'inactive' }));
}

export function refetch(topics?: Topic[]): Promise<void> {
  const isAffected = ({ queryKey: [topic] }: { queryKey: readonly unknown[] }): boolean =>
    topics ? topics.includes(topic as Topic) : topic !== undefined;
  // Under a steady stream of events, cancelling the fetch under way would mean that none ever ends.
  const wasFetching = queryClient.isFetching({ predicate: isAffected }) > 0;
  const invalidate = (): Promise<void> =>
    queryClient.invalidateQueries({ predicate: isAffected }, { cancelRefetch: false });
  return wasFetching ? invalidate().then(invalidate) : invalidate();
}

type Options<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>;

/** For a list that is paged or filtered: the old rows stay until the new ones are here. */
export const KEEP_ROWS = { placeholderData: keepPreviousData };

export function useApi<R extends Route>(
  route: R,
  input: RouteInput<R>,
  options?: Options<RouteAnswer<R>>,
): UseQueryResult<RouteAnswer<R>> {
  const queryKey = [route.topic, route.path, input, sessionFor(route)?.get()?.token];
  return useQuery({ queryKey, queryFn: () => api(route, input), ...options });
}

/** A change made by a button. It is done once the page shows its result. `onSuccess` runs even if the page was left. */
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
