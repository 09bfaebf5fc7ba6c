import { escapeXml } from '../../domain/soap/xml.ts';
import { type GradedStep, notPassed, type StepGroup, stepsOf } from './graded-steps.ts';

function writeCounts(groups: StepGroup[]): string {
  const count = (isRequired: boolean): number =>
    notPassed(stepsOf(groups.filter(({ required }) => required === isRequired))).length;
  return `tests="${stepsOf(groups).length}" failures="${count(true)}" errors="0" skipped="${count(false)}"`;
}

/** An optional check must not fail a build, so its steps are skipped unless they have passed. */
function writeProblem({ required }: StepGroup, { verdict, problem }: GradedStep): string {
  if (problem === undefined) return '';
  return required
    ? `<failure type="${verdict}" message="${escapeXml(problem)}"/>`
    : `<skipped message="${escapeXml(`This check is optional. ${problem}`)}"/>`;
}

function writeSuite(group: StepGroup): string {
  const name = escapeXml(group.name);
  const steps = group.steps.map(
    (step) =>
      `    <testcase classname="${name}" name="${escapeXml(`${step.step} ${step.instruction}`)}">${writeProblem(group, step)}</testcase>\n`,
  );
  return `  <testsuite name="${name}" ${writeCounts([group])}>\n${steps.join('')}  </testsuite>\n`;
}

export function toJunit(groups: StepGroup[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="NMVS baseline" ${writeCounts(groups)}>\n${groups.map(writeSuite).join('')}</testsuites>\n`;
}
