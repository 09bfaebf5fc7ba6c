import { program } from 'commander';
import { addPipelineCommands } from './commands.ts';

/** The build fills this in, because the bundled file has no package.json beside it. */
declare const PORTAL_VERSION: string;

program
  .name('node nmvs-portal.mjs')
  .enablePositionalOptions()
  .version(PORTAL_VERSION)
  .description('The commands of the NMVS Supplier Portal for a supplier’s pipeline.');
addPipelineCommands(program, () => process.env.NMVS_PORTAL_TOKEN);
await program.parseAsync();
