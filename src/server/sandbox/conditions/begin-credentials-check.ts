import { ApiError } from '../../../contract/errors.ts';
import { isLocked } from '../../../domain/admission.ts';
import { CREDENTIALS_STEPS } from '../../../domain/checks/credentials-watch.ts';
import type { Transaction } from '../../platform/transact.ts';
import type { PackSet } from '../packs/pack-sets.ts';
import { saveChecks } from '../packs/planned-sets.ts';
import { stopCredentialsCheck } from '../stop-credentials-check.ts';
import { updateSandboxUser } from '../users.ts';
import { ageCertificate, agePassword, publishTerms } from './begin.ts';
import { lockScope } from './scope.ts';

/** The list is read with every call of the user. */
const MOST_WATCHING_RUNS = 50;

/** A second start is a new attempt, which counts none of the earlier calls. Read `set` under the account's lock. */
export async function beginCredentialsCheck(transaction: Transaction, set: PackSet, userId: string): Promise<void> {
  const earlier = set.checks?.CREDENTIALS;
  if (!earlier)
    throw new ApiError(
      409,
      'This run has no CREDENTIALS check. Start a new baseline, or a practice run that asks for this check.',
    );
  await stopCredentialsCheck(transaction, set);
  const scope = await lockScope(transaction, set.accountId, userId);
  const { user, account, now } = scope;
  if (isLocked(user))
    throw new ApiError(
      409,
      `The user ${user.userId} is locked. Unlock it on the Sandbox page, or choose another user.`,
    );
  if (user.watchingRuns.length >= MOST_WATCHING_RUNS)
    throw new ApiError(
      409,
      `${MOST_WATCHING_RUNS} runs already wait for the user ${user.userId} to finish this check. Choose another user.`,
    );
  await agePassword(scope, 'LAST_DAYS');
  await publishTerms(scope, 'WAITING');
  await ageCertificate(scope, 'RENEWABLE');
  const startedAfterCall = account.lastCallNumber;
  const run = { setId: set.id, startedAfterCall, openSteps: [...CREDENTIALS_STEPS] };
  await updateSandboxUser(transaction, user, { watchingRuns: [...user.watchingRuns, run] });
  const attempt = earlier.attempt + (earlier.userId ? 1 : 0);
  await saveChecks(transaction, set, {
    CREDENTIALS: { attempt, userId: user.userId, startedAt: now.toISOString(), startedAfterCall },
  });
}
