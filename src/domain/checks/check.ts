import type { GradedCall, StepGrade, Verdict } from '../baseline/grade.ts';
import type { Batch } from '../decide.ts';
import type { PackCode } from '../gs1.ts';
import type { ReturnCode } from '../return-codes.ts';
import type { IssuedPack, Issuer } from '../test-data.ts';
import type { CheckName, Shown } from './names.ts';

/** A failure that is tied to one pack, so it needs no condition and disturbs no other call. */
export type PackFault =
  /** The next `calls` calls get this code and change nothing. Without `calls`, every call does. */
  | { kind: 'ANSWER'; returnCode: ReturnCode; calls?: number }
  | { kind: 'LOST_REPLY' }
  | { kind: 'SLOW_RESULT'; delayMs: number };

export interface CheckPack extends IssuedPack {
  fault?: PackFault;
}

export interface PlanContext extends Issuer {
  forWholesalers: boolean;
}

/** A grade describes its step, so that it can be shown without the plan. */
export interface CheckStepGrade {
  step: string;
  verdict: StepGrade['verdict'];
  instruction: string;
  /** What happened. For a failed step, this says why it failed. */
  actual?: string | undefined;
  /** The call that decided the verdict. */
  nmvsTrxId?: string | undefined;
  /** Every call that the verdict cites, oldest first. */
  nmvsTrxIds: string[];
  /** This and the next two are only for `ANSWERS`. `reported` and `truth` are given after the report. */
  arrived?: boolean | undefined;
  reported?: { shown: Shown; alertId?: string | undefined } | undefined;
  truth?: { shown: Shown; answer: string; alertId?: string | undefined } | undefined;
}

export interface CheckGrade {
  check: CheckName;
  required: boolean;
  verdict: Verdict;
  /** How many times the check has had new packs, including the first time. */
  attempts: number;
  steps: CheckStepGrade[];
}

/** The pure rules of one check. `Progress` is plain data, because the grader caches and copies it. */
export interface CheckRules<Plan, Progress, PublicPlan> {
  plan(context: PlanContext): { plan: Plan; packs: CheckPack[]; batches: Batch[] };
  /** The part of the plan that the supplier may see. */
  publicPlan(plan: Plan): PublicPlan;
  /** The packs whose items the grader must read from the log. */
  packsOf(plan: Plan): PackCode[];
  start(plan: Plan): Progress;
  /** Adds the log's next call to `progress`. */
  record(plan: Plan, progress: Progress, call: GradedCall): void;
  steps(plan: Plan, progress: Progress): CheckStepGrade[];
}
