import type { ReactNode } from 'react';
import { SignInSteps } from '../second-factor/SignInSteps.tsx';
import { StepSection } from '../second-factor/StepSection.tsx';
import { useSignInStep } from '../second-factor/use-sign-in-step.ts';
import { StaffPasswordForm } from './StaffPasswordForm.tsx';
import { STAFF_SIGN_IN } from './staff-sign-in.tsx';

/** A whole sign-in, for use inside another page. It stores the session, and does not leave the page. */
export function StaffSignInForm(): ReactNode {
  const { step, onStep } = useSignInStep(STAFF_SIGN_IN);
  return step ? (
    <SignInSteps kind={STAFF_SIGN_IN} step={step} onStep={onStep} frame={StepSection} />
  ) : (
    <StaffPasswordForm onStep={onStep} />
  );
}
