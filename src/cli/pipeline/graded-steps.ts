import type { StepGrade } from '../../domain/baseline/grade.ts';
import type { PlanStep } from '../../domain/baseline/plan.ts';
import { escapeXml } from '../../domain/soap/xml.ts';

export type GradedStep = PlanStep & StepGrade;

export function describeFailure({ verdict, operation, expected, actual, nmvsTrxId }: GradedStep): string {
  return verdict === 'NOT_RUN'
    ? `Not run. Expected ${operation}: ${expected}.`
    : `Expected ${operation}: ${expected}. Got ${actual} (transaction ${nmvsTrxId}).`;
}

export const notPassed = (lines: GradedStep[]): GradedStep[] => lines.filter(({ verdict }) => verdict !== 'PASSED');

export function toJunit(cases: GradedStep[][]): string {
  const counts = (lines: GradedStep[]): string =>
    `tests="${lines.length}" failures="${notPassed(lines).length}" errors="0"`;
  const writeStep = (line: GradedStep): string => {
    const failure =
      line.verdict === 'PASSED'
        ? ''
        : `<failure type="${line.verdict}" message="${escapeXml(describeFailure(line))}"/>`;
    return `    <testcase classname="${escapeXml(line.testCase)}" name="${escapeXml(`${line.step} ${line.instruction}`)}">${failure}</testcase>\n`;
  };
  const suites = cases.map(
    (lines) =>
      `  <testsuite name="${escapeXml(lines[0]?.testCase ?? '')}" ${counts(lines)}>\n${lines.map(writeStep).join('')}  </testsuite>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="NMVS baseline" ${counts(cases.flat())}>\n${suites.join('')}</testsuites>\n`;
}
