import type { ReactNode } from 'react';
import { staffSession, useSession } from '../../api/session.ts';
import { TextLink } from '../../ui/links.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { SignInSteps } from './SignInSteps.tsx';
import { StaffPasswordForm } from './StaffPasswordForm.tsx';
import { StepPage } from './StepPage.tsx';
import { useSignInStep } from './use-sign-in-step.ts';

export function StaffSignInPage(): ReactNode {
  const { step, onStep } = useSignInStep();
  const isSignedIn = useSession(staffSession) !== null;
  if (step) return <SignInSteps step={step} onStep={onStep} frame={StepPage} />;
  if (isSignedIn) return <GoToDestination fallback="/console" />;
  return (
    <StepPage
      title="Sign in to the console"
      lead={
        <>
          For reviewers and administrators. Suppliers sign in <TextLink to="/login">to the portal</TextLink>.
        </>
      }
    >
      <StaffPasswordForm onStep={onStep} />
    </StepPage>
  );
}
