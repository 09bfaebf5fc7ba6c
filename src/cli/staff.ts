import { Command } from 'commander';
import { found, invalidInput } from '../contract/errors.ts';
import { type StaffDetails, staffDetails } from '../contract/staff.ts';
import { STAFF_ROLE_LABELS } from '../contract/vocabulary.ts';
import { installCountries } from '../server/features/site/countries.ts';
import { hasExpiredInvitation, type Invitation, invitationUrl } from '../server/features/staff/invitations.ts';
import { addStaff, disableStaff, listStaff, resetStaff } from '../server/features/staff/manage-staff.ts';
import type { Platform } from '../server/platform/platform.ts';
import { withPlatform } from './with-platform.ts';

const ACTOR = 'command line';

interface AddOptions {
  name?: string;
  title?: string;
  admin?: boolean;
  countries?: string;
}

function toDetails(email: string, { name = email, title, admin, countries = '' }: AddOptions): StaffDetails {
  const role = admin ? 'ADMIN' : 'REVIEWER';
  const result = staffDetails.safeParse({
    email,
    name,
    title,
    role,
    countries: countries.split(/[\s,;]+/).filter(Boolean),
  });
  if (result.success) return result.data;
  throw invalidInput(Object.fromEntries(result.error.issues.map(({ path, message }) => [path[0], message])));
}

async function idOf({ db }: Platform, email: string): Promise<string> {
  return found(
    (await listStaff(db)).find((member) => member.email === email.trim().toLowerCase()),
    `Member of staff ${email}`,
  ).id;
}

function printInvitation({ config }: Platform, invitation: Invitation): void {
  console.log(
    `Give ${invitation.email} this link to choose a password. The link is valid for 3 days, and can be used once.\n${invitationUrl(config.publicUrl, invitation)}`,
  );
}

async function printStaff({ clock, db }: Platform): Promise<void> {
  const members = await listStaff(db);
  if (members.length === 0) console.log('There is no staff yet.');
  for (const member of members) {
    const { email, name, role, countries, disabled, invited } = member;
    const invitation = hasExpiredInvitation(member, clock()) ? 'invitation expired' : 'invited';
    const state = (disabled && 'disabled') || (invited ? invitation : 'active');
    console.log(
      [email, name, STAFF_ROLE_LABELS[role], role === 'ADMIN' ? 'all' : countries.join(','), state].join('\t'),
    );
  }
}

export function staffCommand(): Command {
  const staff = new Command('staff').description('manage reviewers and administrators');
  staff
    .command('add <email>')
    .description('add a member of staff, and print the link with which they choose a password')
    .option('--name <name>', 'the name shown on decisions')
    .option('--title <title>', 'the job title')
    .option('--admin', 'an administrator, who also reviews every country')
    .option('--countries <codes>', 'the countries that a reviewer reviews, such as be,pt')
    .action((email: string, options: AddOptions) => {
      const details = toDetails(email, options);
      return withPlatform(async (platform) => {
        await platform.transact(installCountries);
        printInvitation(platform, await platform.transact((t) => addStaff(t, ACTOR, details)));
      });
    });
  staff
    .command('list')
    .description('list the staff')
    .action(() => withPlatform(printStaff));
  staff
    .command('disable <email>')
    .description('disable the account of a member of staff')
    .action((email: string) =>
      withPlatform(async (platform) => {
        const id = await idOf(platform, email);
        await platform.transact((t) => disableStaff(t, ACTOR, id));
        console.log(`${email} is disabled.`);
      }),
    );
  staff
    .command('reset <email>')
    .description('remove the password and the second factor, enable the account, and print a new link')
    .option('--password-only', 'keep the authenticator and the recovery codes')
    .action((email: string, { passwordOnly }: { passwordOnly?: boolean }) =>
      withPlatform(async (platform) => {
        const id = await idOf(platform, email);
        const lost = passwordOnly ? 'password' : 'everything';
        printInvitation(platform, await platform.transact((t) => resetStaff(t, ACTOR, id, lost)));
      }),
    );
  return staff;
}
