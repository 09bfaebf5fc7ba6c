import { lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../../ui/Loaded.tsx';
import { useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { PasswordForm } from './PasswordForm.tsx';
import { storeSession } from './store-session.ts';

const LaterSignInSteps = lazy(() => import('./LaterSignInSteps.tsx'));

export function SignInForm(): ReactNode {
  const { step, onStep } = useSignInStep({ store: storeSession });
  if (!step) return <PasswordForm onStep={onStep} />;
  return (
    <Suspense fallback={<Loading />}>
      <LaterSignInSteps step={step} onStep={onStep} />
    </Suspense>
  );
}
