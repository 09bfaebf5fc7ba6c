// Brings test cases and checks into one form, so that the report shows them alike.
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import { effectAtCounter } from '../../../domain/checks/counter-effects.ts';
import { describeProgress, shownVerdict } from '../../../domain/checks/describe-checks.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { operationOf } from '../../../domain/operations.ts';
import type { Evidence } from '../baseline/evidence.ts';
import type { AnyVerdict } from './report-parts.ts';

type Facts = [label: string, value: string | undefined][];

interface ReportStep {
  step: string;
  verdict: AnyVerdict;
  facts: Facts;
  nmvsTrxIds: string[];
}

export interface ReportSection {
  name: string;
  title: string;
  note?: string;
  verdict: AnyVerdict;
  steps: ReportStep[];
}

function caseSection({ plan }: Evidence, graded: Evidence['grading']['cases'][number]): ReportSection {
  const { testCase, verdict } = graded;
  const steps = graded.steps.map(({ step, verdict: stepVerdict, actual, nmvsTrxId }): ReportStep => {
    const planned = plan.find((candidate) => candidate.testCase === testCase && candidate.step === step);
    return {
      step,
      verdict: stepVerdict,
      nmvsTrxIds: nmvsTrxId ? [nmvsTrxId] : [],
      facts: [
        ['Task', planned && `${planned.operation}: ${planned.instruction}`],
        ['Expected', planned?.expected],
        ['What happened', actual],
      ],
    };
  });
  return { name: testCase, title: `${testCase} ${operationOf(testCase).title}`, verdict, steps };
}

function reportFacts({ verdict, reported, truth }: CheckStepGrade): Facts {
  if (!reported || !truth) return [];
  return [
    ['The tester reported', describeShown(reported)],
    ['The truth', describeShown(truth)],
    ['At a pharmacy’s counter', verdict === 'FAILED' ? effectAtCounter(truth.shown, reported.shown) : undefined],
  ];
}

function checkSection(graded: CheckGrade): ReportSection {
  const { check, verdict, steps } = graded;
  return {
    name: check,
    title: `${check} check`,
    note: `It tests this claim: “${CHECK_TITLES[check].claim}”. ${describeProgress(graded)}.`,
    verdict,
    steps: steps.map((step) => ({
      ...step,
      verdict: shownVerdict(step),
      facts: [['Task', step.instruction], ['What happened', step.actual], ...reportFacts(step)],
    })),
  };
}

export function sectionsOf(evidence: Evidence): ReportSection[] {
  const { cases, checks } = evidence.grading;
  return [...cases.map((graded) => caseSection(evidence, graded)), ...checks.map(checkSection)];
}
