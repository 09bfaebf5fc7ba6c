import type { ReactNode } from 'react';
import { staffSession, useSession } from '../../api/session.ts';
import { TextLink } from '../../ui/links.tsx';
import { GoToDestination } from '../accounts/GoToDestination.tsx';
import { SignInSteps } from '../second-factor/SignInSteps.tsx';
import { StepPage } from '../second-factor/StepPage.tsx';
import { useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { StaffPasswordForm } from './StaffPasswordForm.tsx';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

export function StaffSignInPage(): ReactNode {
  const { step, onStep } = useSignInStep(STAFF_SIGN_IN);
  const isSignedIn = useSession(staffSession) !== null;
  if (step) return <SignInSteps kind={STAFF_SIGN_IN} step={step} onStep={onStep} frame={StepPage} />;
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
