#!/usr/bin/env node
import { program } from 'commander';
import { ApiError } from '../contract/errors.ts';
import { safeError } from '../server/platform/log.ts';
import { VERSION } from '../server/platform/shipped-files.ts';
import { StartupError } from '../server/platform/startup-error.ts';
import { checkCommand } from './check.ts';
import { practiceCommand } from './practice.ts';
import { staffCommand } from './staff.ts';

program
  .name('nmvs-portal')
  .enablePositionalOptions()
  .version(VERSION)
  .description('Supplier portal, SOAP sandbox and reviewers’ console. Settings come from the environment and .env.');
program
  .command('demo', { isDefault: true })
  .description('run everything for one person or pipeline, with sample accounts and an inbox page')
  .allowExcessArguments()
  .action(async (_options, { args }) => {
    if (args.length > 0) program.error(`error: unknown command '${args[0]}'; see nmvs-portal --help`);
    await (await import('./demo.ts')).demo();
  });
program
  .command('serve')
  .description('run for real')
  .action(async () => (await import('./serve.ts')).serve());
for (const command of [staffCommand(), practiceCommand(), checkCommand()]) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  const { message, stack } = safeError(error);
  console.error(error instanceof StartupError || error instanceof ApiError ? message : (stack ?? message));
  process.exitCode = 1;
}
