import { type ReactNode, useState } from 'react';
import { ENROLMENT_LIFETIME } from '../../../contract/enrolment-lifetime.ts';
import type { ApiError } from '../../../contract/errors.ts';
import type { Enrolment, FirstCode } from '../../../contract/second-factor.ts';
import { focusMain } from '../../ui/focus-main.ts';
import { useKeptOverReload } from './use-kept-over-reload.ts';

export type Credentials = { email: string; password: string };
type TypedCredentials = Credentials & { code?: string | null | undefined };

interface NewSession {
  token: string;
  recoveryCodes?: string[] | undefined;
}

/** What differs between a sign-in to the portal and one to the console. */
export interface SignInKind {
  signIn(body: TypedCredentials): Promise<NewSession>;
  beginEnrolment(body: TypedCredentials): Promise<Enrolment>;
  finishEnrolment(body: FirstCode): Promise<NewSession>;
  store(session: NewSession): void;
  /** The page on which a new app is set up. */
  newAppPath: string;
  /** Who can help someone who has neither the app nor a recovery code. */
  lastResort: ReactNode;
}

/** The next step after a correct password. */
export type SignInStep = { credentials: Credentials } | { enrolment: Enrolment } | { session: NewSession };

/** Calling it without a step restarts the sign-in. */
export type OnStep = (step?: SignInStep) => void;

export async function startSignIn(kind: SignInKind, credentials: Credentials): Promise<SignInStep> {
  try {
    return { session: await kind.signIn(credentials) };
  } catch (error) {
    const { reason } = (error as ApiError).body;
    if (reason === 'code_required') return { credentials };
    if (reason !== 'enrolment_required') throw error;
    return { enrolment: await kind.beginEnrolment(credentials) };
  }
}

/**
 * Holds the step of a sign-in, and stores the session after the last one.
 * Only the QR step survives a reload, because the app may already have scanned its code. A password is never stored.
 */
export function useSignInStep(kind: Pick<SignInKind, 'store'>): {
  step: SignInStep | undefined;
  onStep: OnStep;
  isFinished: boolean;
} {
  const [{ setup }, keep] = useKeptOverReload();
  const [step, setStep] = useState<SignInStep | undefined>(() =>
    setup && setup.endsAt > Date.now() ? { enrolment: setup.enrolment } : undefined,
  );
  const [isFinished, setFinished] = useState(false);
  function onStep(next?: SignInStep): void {
    if (next && 'enrolment' in next) keep({ setup: { ...next, endsAt: Date.now() + ENROLMENT_LIFETIME } });
    else if (setup) keep({ setup: undefined });
    const isLast = next !== undefined && 'session' in next && !next.session.recoveryCodes;
    if (isLast) kind.store(next.session);
    // The form that has the focus goes away.
    else focusMain();
    setFinished(isLast);
    setStep(isLast ? undefined : next);
  }
  return { step, onStep, isFinished };
}
