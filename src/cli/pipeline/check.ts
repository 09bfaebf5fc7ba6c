import { baselineRoutes } from '../../contract/baseline.ts';
import { overall } from '../../domain/baseline/grade.ts';
import { groupOfCase, groupOfCheck, notPassed, type StepGroup, stepsOf } from './graded-steps.ts';
import { toJunit } from './junit.ts';
import type { PortalApi } from './portal-api.ts';
import { writeOutput } from './write-output.ts';

function describeGroup({ name, required, steps }: StepGroup): string[] {
  if (!required && steps.every(({ verdict }) => verdict === 'NOT_RUN'))
    return [`${name} SKIPPED This check is optional, and has not been run.`];
  return steps.map(({ step, verdict, instruction, problem }) =>
    required || problem === undefined
      ? `${name} ${step} ${verdict.padEnd(7)} ${problem ?? instruction}`
      : `${name} ${step} SKIPPED This check is optional. ${problem}`,
  );
}

/** Returns whether every test case and every required check has passed. */
export async function check(portal: PortalApi, id: string, junitFile: string | undefined): Promise<boolean> {
  const q = Buffer.from(JSON.stringify({ packageId: id })).toString('base64url');
  const { plan, grading } = baselineRoutes.grading.response.parse(
    await portal.call(baselineRoutes.grading, { query: { q } }),
  );
  const cases = grading.cases.map(({ testCase, steps }) => {
    const planned = plan.filter((step) => step.testCase === testCase);
    return groupOfCase(testCase, planned, steps);
  });
  const groups = [...cases, ...grading.checks.map(groupOfCheck)];
  for (const line of groups.flatMap(describeGroup)) console.log(line);

  const requiredChecks = grading.checks.filter(({ required }) => required);
  const passedChecks = requiredChecks.filter(({ verdict }) => verdict === 'PASSED');
  const verdict = overall([grading, ...requiredChecks]);
  const steps = stepsOf(cases);
  const ofChecks =
    requiredChecks.length > 0 ? ` ${passedChecks.length} of ${requiredChecks.length} required checks passed.` : '';
  console.log(`${verdict}: ${steps.length - notPassed(steps).length} of ${steps.length} steps passed.${ofChecks}`);
  if (junitFile) writeOutput(junitFile, toJunit(groups));
  return verdict === 'PASSED';
}
