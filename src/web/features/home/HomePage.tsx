import type { ReactNode } from 'react';
import { Page } from '../../ui/Page.tsx';
import { useProfile } from '../accounts/use-profile.ts';
import { FirstSteps } from './FirstSteps.tsx';

export function HomePage(): ReactNode {
  const name = useProfile().data?.firstName;
  return (
    <Page title={name ? `Welcome, ${name}` : 'Welcome'} lead="From here to your software’s first verified pack.">
      <FirstSteps />
    </Page>
  );
}
