import { credentials } from '../../../contract/accounts.ts';
import type { ApiError } from '../../../contract/errors.ts';
import type { Explanation } from '../../ui/form/Form.tsx';
import { type Credentials, type SignInStep, startSignIn } from '../second-factor/use-sign-in-step.ts';
import { explainRefusal } from './explain-refusal.tsx';
import { SUPPLIER_SIGN_IN } from './supplier-sign-in.ts';

export interface Refusal {
  /** The message for each field that is not valid. */
  fields?: Partial<Credentials>;
  failure?: ApiError;
  explanation?: Explanation | undefined;
  /** The registration waits for others, so the person has nothing to correct. */
  isWaiting?: boolean;
  /** The server's refusals in a row. */
  failures: number;
}

export async function attemptSignIn(
  typed: Credentials,
  earlierFailures: number,
  onWithdrawn: () => void,
): Promise<{ step: SignInStep } | Refusal> {
  const issues = credentials.safeParse(typed).error?.issues ?? [];
  // Reversed, so that a field keeps its first message.
  const fields = Object.fromEntries(issues.map(({ path, message }) => [path[0], message]).reverse());
  if (issues.length > 0) return { fields, failures: earlierFailures };
  try {
    return { step: await startSignIn(SUPPLIER_SIGN_IN, typed) };
  } catch (error) {
    const failure = error as ApiError;
    const failures = failure.body.reason === 'pending_approval' ? 0 : earlierFailures + 1;
    const isWaiting = failure.body.reason === 'pending_approval' || failure.body.reason === 'pending_fetch';
    return { failure, failures, isWaiting, explanation: explainRefusal(failure, typed, { failures, onWithdrawn }) };
  }
}
