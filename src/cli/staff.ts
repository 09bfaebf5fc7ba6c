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
  editsRequirementsOf?: string;
}

const toCodes = (text = ''): string[] => text.split(/[\s,;]+/).filter(Boolean);

function toDetails(
  email: string,
  { name = email, title, admin, countries, editsRequirementsOf }: AddOptions,
): StaffDetails {
  if (!admin && toCodes(countries).length === 0)
    throw invalidInput({
      countries: 'A reviewer needs at least one country. Add --countries be,pt, or --admin for an administrator.',
    });
  const role = admin ? 'ADMIN' : 'REVIEWER';
  const result = staffDetails.safeParse({
    email,
    name,
    title,
    role,
    countries: toCodes(countries),
    editsRequirementsOf: toCodes(editsRequirementsOf),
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
    const { email, name, role, countries, editsRequirementsOf, disabled, invited } = member;
    const invitation = hasExpiredInvitation(member, clock()) ? 'invitation expired' : 'invited';
    const state = (disabled && 'disabled') || (invited ? invitation : 'active');
    const columns = [email, name, STAFF_ROLE_LABELS[role], role === 'ADMIN' ? 'all' : countries.join(','), state];
    if (editsRequirementsOf.length > 0) columns.push(`edits the requirements of ${editsRequirementsOf.join(',')}`);
    console.log(columns.join('\t'));
  }
}

export function add(email: string, options: AddOptions): Promise<void> {
  const details = toDetails(email, options);
  return withPlatform(async (platform) => {
    await platform.transact(installCountries);
    printInvitation(platform, await platform.transact((t) => addStaff(t, ACTOR, details)));
  });
}

export function list(): Promise<void> {
  return withPlatform(printStaff);
}

export function disable(email: string): Promise<void> {
  return withPlatform(async (platform) => {
    const id = await idOf(platform, email);
    await platform.transact((t) => disableStaff(t, ACTOR, id));
    console.log(`${email} is disabled.`);
  });
}

export function reset(email: string, { passwordOnly }: { passwordOnly?: boolean }): Promise<void> {
  return withPlatform(async (platform) => {
    const id = await idOf(platform, email);
    const lost = passwordOnly ? 'password' : 'everything';
    printInvitation(platform, await platform.transact((t) => resetStaff(t, ACTOR, id, lost)));
  });
}
