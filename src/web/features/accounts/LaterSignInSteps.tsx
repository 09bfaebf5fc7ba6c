import type { ReactNode } from 'react';
import { SignInSteps } from '../second-factor/SignInSteps.tsx';
import { StepSection } from '../second-factor/StepSection.tsx';
import type { OnStep, SignInStep } from '../second-factor/use-sign-in-step.ts';
import { SUPPLIER_SIGN_IN } from './supplier-sign-in.ts';

/** Loaded on demand, because most sign-ins end with the password. */
export default function LaterSignInSteps(props: { step: SignInStep; onStep: OnStep }): ReactNode {
  return <SignInSteps kind={SUPPLIER_SIGN_IN} frame={StepSection} {...props} />;
}
