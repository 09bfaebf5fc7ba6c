import { baselineRoutes } from '../../contract/baseline.ts';
import { describeFailure, type GradedStep, notPassed, toJunit } from './graded-steps.ts';
import type { PortalApi } from './portal-api.ts';
import { writeOutput } from './write-output.ts';

/** Returns whether every step has passed. */
export async function check(portal: PortalApi, id: string, junitFile: string | undefined): Promise<boolean> {
  const q = Buffer.from(JSON.stringify({ packageId: id })).toString('base64url');
  const { plan, grading } = baselineRoutes.grading.response.parse(
    await portal.call(baselineRoutes.grading, { query: { q } }),
  );
  const cases = grading.cases.map(({ testCase, steps }) =>
    plan
      .filter((step) => step.testCase === testCase)
      .map((step, index) => ({ ...step, ...steps[index] }) as GradedStep),
  );
  const lines = cases.flat();
  for (const line of lines)
    console.log(
      `${line.testCase} ${line.step} ${line.verdict.padEnd(7)} ${line.verdict === 'PASSED' ? line.instruction : describeFailure(line)}`,
    );
  console.log(`${grading.verdict}: ${lines.length - notPassed(lines).length} of ${lines.length} steps passed.`);
  if (junitFile) writeOutput(junitFile, toJunit(cases));
  return grading.verdict === 'PASSED';
}
