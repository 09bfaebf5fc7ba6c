// Brings test cases and checks into one form, so that the report shows them alike.
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { operationOf } from '../../../domain/operations.ts';
import type { Evidence } from '../baseline/evidence.ts';
import type { AnyVerdict } from './report-parts.ts';

type Facts = [label: string, value: string | undefined][];

export interface ReportStep {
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

function describeShown(value: CheckStepGrade['reported']): string | undefined {
  return value && `${value.shown}${value.alertId ? `, alert ${value.alertId}` : ''}`;
}

function checkSection({ check, required, attempts, verdict, steps }: CheckGrade): ReportSection {
  return {
    name: check,
    title: `${check} check`,
    note: `It tests this claim: “${CHECK_TITLES[check].claim}”. The country ${required ? 'required' : 'did not require'} it. This is attempt ${attempts}.`,
    verdict,
    steps: steps.map((step) => ({
      ...step,
      facts: [
        ['Task', step.instruction],
        ['The tester reported', describeShown(step.reported)],
        ['The right report', describeShown(step.truth)],
        ['What happened', step.actual],
      ],
    })),
  };
}

export function sectionsOf(evidence: Evidence): ReportSection[] {
  const { cases, checks } = evidence.grading;
  return [...cases.map((graded) => caseSection(evidence, graded)), ...checks.map(checkSection)];
}
