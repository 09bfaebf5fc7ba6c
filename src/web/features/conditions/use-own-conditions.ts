import { conditionRoutes } from '../../../contract/conditions.ts';
import { useApi } from '../../api/queries.ts';
import type { ShownConditions } from './describe-conditions.ts';

/** The conditions of one user alone. Without a user: those that apply to all users. */
export function useOwnConditions(userId: string | undefined): ShownConditions | undefined {
  const { data } = useApi(conditionRoutes.all, {});
  return userId ? data?.users.find((user) => user.userId === userId)?.conditions : data?.company;
}
