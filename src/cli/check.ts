import { Command } from 'commander';
import { baselineRoutes } from '../contract/baseline.ts';
import { safeError } from '../server/platform/log.ts';
import { describeFailure, type GradedStep, notPassed, toJunit } from './graded-steps.ts';
import { callPortal, urlOption } from './portal-api.ts';
import { writeOutput } from './write-output.ts';

/** A separate exit code lets a pipeline distinguish a failed test from a check that could not run. */
const NO_VERDICT = 2;

async function check(id: string, options: { url: string; junit?: string }): Promise<number> {
  const q = Buffer.from(JSON.stringify({ packageId: id })).toString('base64url');
  const { plan, grading } = baselineRoutes.grading.response.parse(
    await callPortal(options.url, baselineRoutes.grading, { query: { q } }),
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
  if (options.junit) writeOutput(options.junit, toJunit(cases));
  return grading.verdict === 'PASSED' ? 0 : 1;
}

export function checkCommand(): Command {
  return new Command('check')
    .description(
      'print the verdicts of a practice run or baseline package; exits with 0 if all steps passed, 1 if not, and 2 if no verdict could be fetched',
    )
    .argument('<id>', 'the id in the package’s JSON')
    .addOption(urlOption())
    .option('--junit <file>', 'also write the verdicts as JUnit XML')
    .exitOverride(({ exitCode }) => process.exit(exitCode && NO_VERDICT))
    .action(async (id, options) => {
      process.exitCode = await check(id, options).catch((error) => {
        console.error(safeError(error).message);
        return NO_VERDICT;
      });
    });
}
