import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { SignInSteps, type StepFrameProps } from './SignInSteps.tsx';
import { StaffPasswordForm } from './StaffPasswordForm.tsx';
import { useSignInStep } from './use-sign-in-step.ts';

function StepSection({ title, lead, children }: StepFrameProps): ReactNode {
  return (
    <Stack>
      <Title order={2}>{title}</Title>
      {lead && <Text c="dimmed">{lead}</Text>}
      {children}
    </Stack>
  );
}

/** A whole sign-in, for use inside another page. It stores the session, and does not leave the page. */
export function StaffSignInForm(): ReactNode {
  const { step, onStep } = useSignInStep();
  return step ? <SignInSteps step={step} onStep={onStep} frame={StepSection} /> : <StaffPasswordForm onStep={onStep} />;
}
