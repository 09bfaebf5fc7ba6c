import type { ReactNode } from 'react';
import type { Route } from '../../contract/route.ts';
import { useMay } from '../api/use-profile.ts';

/** Shows its content only to a supplier's person whose role may call the route. */
export function IfAllowed({ route, children }: { route: Route; children: ReactNode }): ReactNode {
  return useMay(route) && children;
}
