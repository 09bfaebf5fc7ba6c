import { MINUTE } from '../../domain/time.ts';
import { handle, type JobHandler, recurring } from '../platform/jobs/job.ts';
import type { Platform } from '../platform/platform.ts';
import { runBulks, runBulksJob } from './bulks/run-bulks.ts';
import { sweepStagedBulks } from './bulks/stage-bulk.ts';
import type { CountriesOf } from './diagnosis/diagnose.ts';
import { DIAGNOSIS_QUEUES, diagnoseBulks, diagnoseCalls } from './diagnosis/run-diagnosis.ts';
import { revealAnswers, revealAnswersJob } from './log/reveal-answers.ts';
import { sweepSets, sweepSetsJob } from './packs/pack-sets.ts';
import { removeExpiredUsers } from './retention/remove-users.ts';

export function sandboxJobs(platform: Platform, countriesOf: CountriesOf): JobHandler[] {
  const diagnosing = { ...platform, countriesOf };
  return [
    handle(runBulksJob, ({ accountId }, stopping) => runBulks(platform, accountId, stopping)),
    handle(DIAGNOSIS_QUEUES.diagnosingCalls.job, ({ accountId }) => diagnoseCalls(diagnosing, accountId)),
    handle(DIAGNOSIS_QUEUES.diagnosingBulks.job, ({ accountId }) => diagnoseBulks(diagnosing, accountId)),
    handle(revealAnswersJob, (reported) => platform.transact((transaction) => revealAnswers(transaction, reported))),
    handle(sweepSetsJob, (_payload, stopping) => sweepSets(platform, stopping)),
    recurring('sweep-sandbox', 5 * MINUTE, async (stopping) => {
      await sweepSets(platform, stopping);
      await sweepStagedBulks(platform);
    }),
    // This runs often, because open pages learn from it that a user's conditions have ended.
    recurring('sweep-sandbox-users', MINUTE, (stopping) => removeExpiredUsers(platform, stopping)),
  ];
}
