import type { ReactNode } from 'react';
import type { Route } from '../../contract/route.ts';
import { useMay, useProfile } from '../api/use-profile.ts';

interface Props {
  route: Route;
  /** Shown instead, once the role is known. */
  otherwise?: ReactNode;
  children: ReactNode;
}

/** Shows its content only to a supplier's person whose role may call the route. */
export function IfAllowed({ route, otherwise, children }: Props): ReactNode {
  const isKnown = useProfile().data !== undefined;
  return useMay(route) ? children : isKnown && otherwise;
}
