import type { Command } from 'commander';
import { check } from './check.ts';
import { CommandError, messageOf } from './command-error.ts';
import { deleteJobUser } from './job-user.ts';
import { PortalApi } from './portal-api.ts';
import { type PracticeOptions, practice } from './practice.ts';
import { promote } from './promote.ts';
import { report } from './report.ts';

/** A separate exit code lets a pipeline distinguish a failed test from a check that could not run. */
const NO_VERDICT = 2;

function printProblem(error: unknown): void {
  if (!(error instanceof CommandError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

/** The commands that only call the portal's API. They are also bundled, so this folder imports nothing of the server. */
export function addPipelineCommands(program: Command, readToken: () => string | undefined): void {
  const add = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .requiredOption('--url <url>', 'the portal’s address')
      .addHelpText('after', '\nThe environment variable NMVS_PORTAL_TOKEN must contain an API token.');
  const withPortal = async <T>(url: string, work: (portal: PortalApi) => Promise<T>): Promise<T> =>
    work(new PortalApi(url, readToken()));

  add('practice', 'start a practice run, save its plan and print its id')
    .requiredOption(
      '--for <customers>',
      'pharmacy, hospital, wholesaler or others; separate several values with commas',
    )
    .requiredOption('--out <file>', 'where to save the plan, as JSON')
    .option(
      '--user <file>',
      'also create a sandbox user for two hours; its settings are saved in this file, and its certificate beside it',
    )
    .option(
      '--checks <names...>',
      'answers, labels, recovery, credentials or all; separate several values with commas. With --user, the credentials check is started for that user',
    )
    .option('--product <name>', 'the product under test', 'Practice')
    .option('--product-version <version>', 'the version of the product', '0')
    .action((options: PracticeOptions & { url: string }) =>
      withPortal(options.url, (portal) => practice(portal, options)).catch(printProblem),
    );

  add('report', 'send what the software showed for each pack of the ANSWERS check')
    .argument('<id>', 'the id in the package’s JSON')
    .argument('<file>', 'a JSON file with { "reports": [{ "serialNumber", "shown", "alertId" }] }')
    .action((id: string, file: string, { url }: { url: string }) =>
      withPortal(url, (portal) => report(portal, id, file)).catch(printProblem),
    );

  add(
    'check',
    'print the verdicts of a practice run or baseline package; exits with 0 if all steps and all required checks passed, 1 if not, and 2 if no verdict could be fetched',
  )
    .argument('<id>', 'the id in the package’s JSON')
    .option('--junit <file>', 'also write the verdicts as JUnit XML')
    .exitOverride(({ exitCode }) => process.exit(exitCode && NO_VERDICT))
    .action(async (id: string, { url, junit }: { url: string; junit?: string }) => {
      try {
        process.exitCode = (await withPortal(url, (portal) => check(portal, id, junit))) ? 0 : 1;
      } catch (error) {
        console.error(messageOf(error));
        process.exitCode = NO_VERDICT;
      }
    });

  add('promote', 'make a passed practice run the baseline of its product and version')
    .argument('<id>', 'the id of the practice run')
    .option('--replace', 'replace the run that this version already has', false)
    .action((id: string, { url, replace }: { url: string; replace: boolean }) =>
      withPortal(url, (portal) => promote(portal, id, replace)).catch(printProblem),
    );

  add('delete-user', 'delete the sandbox user that "practice --user" created, and its files')
    .argument('<file>', 'the file that was given to --user')
    .action((file: string, { url }: { url: string }) =>
      withPortal(url, (portal) => deleteJobUser(portal, file)).catch(printProblem),
    );
}
