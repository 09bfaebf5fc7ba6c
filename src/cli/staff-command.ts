import { Command } from 'commander';

/** The actions are loaded on demand, because they bring the database with them, which would slow every command. */
export function staffCommand(): Command {
  const staff = new Command('staff').description('manage reviewers and administrators');
  staff
    .command('add <email>')
    .description('add a member of staff, and print the link with which they choose a password')
    .option('--name <name>', 'the name shown on decisions')
    .option('--title <title>', 'the job title')
    .option('--admin', 'an administrator, who also reviews every country')
    .option('--countries <codes>', 'the countries that a reviewer reviews, such as be,pt')
    .option('--edits-requirements-of <codes>', 'those of the countries whose requirements the reviewer may edit')
    .action(async (email, options) => (await import('./staff.ts')).add(email, options));
  staff
    .command('list')
    .description('list the staff')
    .action(async () => (await import('./staff.ts')).list());
  staff
    .command('disable <email>')
    .description('disable the account of a member of staff')
    .action(async (email) => (await import('./staff.ts')).disable(email));
  staff
    .command('reset <email>')
    .description('remove the password and the second factor, enable the account, and print a new link')
    .option('--password-only', 'keep the authenticator and the recovery codes')
    .action(async (email, options) => (await import('./staff.ts')).reset(email, options));
  return staff;
}
