import { useState } from 'react';
import type { ApiError } from '../../../contract/errors.ts';
import { ENROLMENT_LIFETIME, type Enrolment, type StaffSession, staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { staffSession } from '../../api/session.ts';
import { useKeptOverReload } from './use-kept-over-reload.ts';

export type Credentials = { email: string; password: string };

/** The next step after a correct password. */
export type SignInStep = { credentials: Credentials } | { enrolment: Enrolment } | { session: StaffSession };

/** Calling it without a step restarts the sign-in. */
export type OnStep = (step?: SignInStep) => void;

export async function startSignIn(credentials: Credentials): Promise<SignInStep> {
  try {
    return { session: await api(staffRoutes.signIn, { body: credentials }) };
  } catch (error) {
    const { reason } = (error as ApiError).body;
    if (reason === 'code_required') return { credentials };
    if (reason !== 'enrolment_required') throw error;
    return { enrolment: await api(staffRoutes.beginEnrolment, { body: credentials }) };
  }
}

/**
 * Holds the step of a sign-in, and stores the session after the last one.
 * Only the QR step survives a reload, because the app may already have scanned its code. A password is never stored.
 */
export function useSignInStep(): { step: SignInStep | undefined; onStep: OnStep; isFinished: boolean } {
  const [{ setup }, keep] = useKeptOverReload();
  const [step, setStep] = useState<SignInStep | undefined>(() =>
    setup && setup.endsAt > Date.now() ? { enrolment: setup.enrolment } : undefined,
  );
  const [isFinished, setFinished] = useState(false);
  function onStep(next?: SignInStep): void {
    if (next && 'enrolment' in next) keep({ setup: { ...next, endsAt: Date.now() + ENROLMENT_LIFETIME } });
    else if (setup) keep({ setup: undefined });
    const isLast = next !== undefined && 'session' in next && !next.session.recoveryCodes;
    if (isLast) staffSession.set(next.session);
    setFinished(isLast);
    setStep(isLast ? undefined : next);
  }
  return { step, onStep, isFinished };
}
