import { type GradedCall, type Grading, overall } from '../baseline/grade.ts';
import type { PackCode } from '../gs1.ts';
import { answersRules } from './answers.ts';
import type { CheckGrade, CheckRules, PlanContext } from './check.ts';
import { credentialsRules } from './credentials.ts';
import { labelsRules } from './labels.ts';
import { CHECKS, type CheckName } from './names.ts';
import { recoveryRules } from './recovery.ts';

const RULES = { ANSWERS: answersRules, LABELS: labelsRules, RECOVERY: recoveryRules, CREDENTIALS: credentialsRules };
type Rules = typeof RULES;

/** The stored plans of a run's checks. They hold secrets, so only `publicPlans` may leave the server. */
export type CheckPlans = { [Name in CheckName]?: ReturnType<Rules[Name]['plan']>['plan'] & { attempt: number } };
export type PublicPlans = { [Name in CheckName]?: ReturnType<Rules[Name]['publicPlan']> & { attempt: number } };
export type CheckProgress = Partial<Record<CheckName, unknown>>;

/** `verdict` is that of the test cases alone. */
export interface RunGrading extends Grading {
  checks: CheckGrade[];
}

type AnyRules = CheckRules<object, unknown, object>;

function plannedChecks(plans: CheckPlans): { check: CheckName; rules: AnyRules; plan: { attempt: number } }[] {
  return CHECKS.flatMap((check) => {
    const plan = plans[check];
    return plan ? { check, rules: RULES[check], plan } : [];
  });
}

/** Plans the next attempt at a check, and gives the new packs and batches that it needs. */
export function planCheck(
  plans: CheckPlans,
  check: CheckName,
  context: PlanContext,
): Omit<ReturnType<AnyRules['plan']>, 'plan'> & { plans: CheckPlans } {
  const { plan, ...issued } = RULES[check].plan(context);
  return { ...issued, plans: { ...plans, [check]: { ...plan, attempt: (plans[check]?.attempt ?? 0) + 1 } } };
}

export function publicPlans(plans: CheckPlans | null): PublicPlans {
  return Object.fromEntries(
    plannedChecks(plans ?? {}).map(({ check, rules, plan }) => [
      check,
      { ...rules.publicPlan(plan), attempt: plan.attempt },
    ]),
  );
}

export function packsOfChecks(plans: CheckPlans): PackCode[] {
  return plannedChecks(plans).flatMap(({ rules, plan }) => rules.packsOf(plan));
}

export function noCheckProgress(plans: CheckPlans): CheckProgress {
  return Object.fromEntries(plannedChecks(plans).map(({ check, rules, plan }) => [check, rules.start(plan)]));
}

/** Returns a function that adds the log's next call to `progress`. */
export function checkRecorder(plans: CheckPlans, progress: CheckProgress): (call: GradedCall) => void {
  const planned = plannedChecks(plans);
  return (call) => {
    for (const { check, rules, plan } of planned) rules.record(plan, progress[check], call);
  };
}

export function gradeChecks(plans: CheckPlans, progress: CheckProgress, required: readonly CheckName[]): CheckGrade[] {
  return plannedChecks(plans).map(({ check, rules, plan }) => {
    const steps = rules.steps(plan, progress[check]);
    const verdict = steps.length > 0 ? overall(steps) : 'INCOMPLETE';
    return { check, required: required.includes(check), verdict, attempts: plan.attempt, steps };
  });
}

/** The ids of all calls that the verdicts cite. */
export function citedCalls({ cases, checks }: RunGrading): string[] {
  const forCases = cases.flatMap(({ steps }) => steps.flatMap(({ nmvsTrxId }) => nmvsTrxId ?? []));
  return [...new Set([...forCases, ...checks.flatMap(({ steps }) => steps.flatMap(({ nmvsTrxIds }) => nmvsTrxIds))])];
}
