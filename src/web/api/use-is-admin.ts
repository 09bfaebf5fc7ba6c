import { staffRoutes } from '../../contract/staff.ts';
import { useApi } from './queries.ts';

export function useIsAdmin(): boolean {
  return useApi(staffRoutes.me, {}).data?.role === 'ADMIN';
}
