import { useRouter } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from '../../ui/search-params.ts';
import { safeDestination } from './destination.ts';

export function GoToDestination({ fallback }: { fallback: string }): ReactNode {
  const router = useRouter();
  const [{ destination }] = useSearchParams();
  const [href] = useState(() => safeDestination(destination, fallback, location.origin));
  useEffect(() => void router.navigate({ href, replace: true }), [router, href]);
  return null;
}
