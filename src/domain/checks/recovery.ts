// The RECOVERY check: the software must finish its work after a failure, without haste and without doing it twice.
import type { GradedCall } from '../baseline/grade.ts';
import { SECOND } from '../time.ts';
import type { CheckRules, CheckStepGrade } from './check.ts';
import { type Finding, findingOf, type StepState } from './recovery-findings.ts';
import { planRecovery, type RecoveryPlan, type RecoveryStep } from './recovery-plan.ts';

/** A timer can fire a little early: by up to 16 ms on Windows. */
const SHORTEST_PAUSE = SECOND - 20;
/** Of a longer list, the first and the newest calls are kept. */
const MOST_CITED_CALLS = 50;

interface StepProgress {
  state: StepState;
  grade: Pick<CheckStepGrade, 'actual' | 'nmvsTrxId' | 'nmvsTrxIds'>;
  /** The last call after which the software must pause. */
  previous?: Pick<GradedCall, 'operation' | 'at' | 'replyWasLost'>;
}

type PublicStep = Omit<RecoveryStep, 'fault'>;

function tooSoon({ previous }: StepProgress, call: GradedCall): Finding | undefined {
  // The clock of another instance may be behind.
  const pause = previous ? Math.abs(call.at.getTime() - previous.at.getTime()) : Number.POSITIVE_INFINITY;
  if (!previous || pause >= SHORTEST_PAUSE) return undefined;
  const hint = previous.replyWasLost
    ? ' Some HTTP libraries repeat a request by themselves when a connection closes.'
    : '';
  return {
    verdict: 'FAILED',
    actual: `${call.operation || 'A request'} came only ${pause} ms after ${previous.operation || 'the last request'}. Calls for one step must be at least a second apart.${hint}`,
  };
}

function recordForStep(step: RecoveryStep, progress: StepProgress, call: GradedCall): void {
  const { state, grade } = progress;
  // The pack's fault is used up, so only new packs can show that the software has been fixed.
  if (state.verdict === 'FAILED') return;
  const found = findingOf(step, state, call);
  if (!found) return;
  const { verdict, actual } = found.verdict === 'FAILED' ? found : (tooSoon(progress, call) ?? found);
  const { nmvsTrxId, operation, at, replyWasLost = false } = call;
  if (!found.needsNoPause) progress.previous = { operation, at, replyWasLost };
  state.verdict = verdict;
  grade.actual = actual;
  grade.nmvsTrxId = nmvsTrxId;
  if (grade.nmvsTrxIds.push(nmvsTrxId) > MOST_CITED_CALLS) grade.nmvsTrxIds.splice(MOST_CITED_CALLS / 2, 1);
}

export const recoveryRules: CheckRules<RecoveryPlan, StepProgress[], { steps: PublicStep[] }> = {
  plan: planRecovery,
  publicPlan: ({ steps }) => ({
    steps: steps.map(({ step, operation, instruction, packs }) => ({ step, operation, instruction, packs })),
  }),
  packsOf: ({ steps }) => steps.flatMap(({ packs }) => packs),
  start: ({ steps }) =>
    steps.map(() => ({ state: { verdict: 'NOT_RUN', faultsMet: 0, repeats: 0 }, grade: { nmvsTrxIds: [] } })),
  record({ steps }, progress, call) {
    for (const [index, step] of steps.entries()) recordForStep(step, progress[index] as StepProgress, call);
  },
  steps: ({ steps }, progress) =>
    steps.map(({ step, instruction }, index) => {
      const { state, grade } = progress[index] as StepProgress;
      return { step, instruction, verdict: state.verdict, ...grade, nmvsTrxIds: [...grade.nmvsTrxIds] };
    }),
};
