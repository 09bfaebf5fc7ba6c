#!/usr/bin/env node
import { program } from 'commander';
import { ApiError } from '../contract/errors.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { VERSION } from '../server/platform/shipped/shipped-files.ts';
import { StartupError } from '../server/platform/startup-error.ts';
import { addPipelineCommands } from './pipeline/commands.ts';
import { staffCommand } from './staff-command.ts';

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
  .description('run in production, without sample accounts or an inbox page')
  .action(async () => (await import('./serve.ts')).serve());
program
  .command('backup <file>')
  .description('write all stored data, except SECRET_KEY, to one encrypted file')
  .action(async (file) => (await import('./backup.ts')).backup(file));
program
  .command('restore <file>')
  .description('fill an empty database from a backup')
  .option('--check', 'only check that the backup is complete and can be opened with SECRET_KEY')
  .action(async (file, options) => (await import('./restore.ts')).restore(file, options));
program
  .command('keys')
  .description('manage SECRET_KEY')
  .command('rotate')
  .description(
    're-encrypt the stored keys with NEW_SECRET_KEY, or with a newly generated key if SECRET_KEY was generated',
  )
  .action(async () => (await import('./keys.ts')).rotateKeys());
program.addCommand(staffCommand());
addPipelineCommands(program, () => readEnvironment().NMVS_PORTAL_TOKEN);

try {
  await program.parseAsync();
} catch (error) {
  // Loaded on demand: it brings the database library with it.
  const { safeError } = await import('../server/platform/log.ts');
  const { message, stack } = safeError(error);
  console.error(error instanceof StartupError || error instanceof ApiError ? message : (stack ?? message));
  process.exitCode = 1;
}
