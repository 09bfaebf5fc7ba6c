import type { UseQueryResult } from '@tanstack/react-query';
import { accountRoutes } from '../../contract/accounts.ts';
import { may, permissionFor } from '../../contract/roles.ts';
import type { Route, RouteAnswer } from '../../contract/route.ts';
import { useApi } from './queries.ts';
import { supplierSession, useSession } from './session.ts';

export type Profile = RouteAnswer<typeof accountRoutes.profile>;

export function useProfile(): UseQueryResult<Profile> {
  useSession(supplierSession);
  return useApi(accountRoutes.profile, { query: {} });
}

export function useActiveCountry(): Profile['softwareCountry'][number] | undefined {
  // A page with unsaved input stays open after its sign-in has ended, and must not change then.
  const active = supplierSession.last()?.selectedSoftwareCountry;
  return useProfile().data?.softwareCountry.find(({ country }) => country === active);
}

/** False until the profile has loaded, so that nobody is offered what its role may not do. */
export function useMay(route: Pick<Route, 'needs' | 'method'>): boolean {
  const role = useProfile().data?.role;
  return role !== undefined && may(role, permissionFor(route));
}
