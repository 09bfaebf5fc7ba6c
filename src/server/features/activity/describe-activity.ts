// The entries of the audit trail that a company sees, in words. A person's own password and sign-ins are left out.
import type { ActivityKind } from '../../../contract/activity.ts';
import { describeRole, type TeamRole } from '../../../contract/roles.ts';
import { COUNTRY_STATUS_LABELS, type CountryStatus } from '../../../contract/vocabulary.ts';

/** An entry's details. `baseline` and `countryNames` are looked up. Old entries, and those of deleted people, lack some. */
interface Facts {
  name?: string;
  email?: string;
  from?: string;
  userId?: string;
  testCase?: string;
  role?: TeamRole;
  status?: CountryStatus;
  required?: boolean;
  fields?: string[];
  baseline?: string | undefined;
  countryNames: string;
}

type Describe = (facts: Facts) => string;

const named = (name: string | undefined): string => (name ? ` “${name}”` : '');
const reviewed = ({ baseline = 'the registration', countryNames }: Facts): string => `${baseline} for ${countryNames}`;
const asRole = (role: TeamRole = 'VIEWER'): string => describeRole(role);

const BY_KIND: Record<ActivityKind, Record<string, Describe>> = {
  sets: {
    'set.created': ({ name }) => `Created the set${named(name)}`,
    'set.reset': ({ name }) => `Reset the packs of the set${named(name)}`,
    'set.deleted': ({ name }) => `Deleted the set${named(name)}`,
    'practice-run.started': ({ name }) => `Started a practice run of ${name}`,
    'practice-run.promoted': ({ name, countryNames }) =>
      `Made a practice run the baseline of ${name} for ${countryNames}`,
    'baseline.started': ({ name, countryNames }) => `Started a baseline of ${name} for ${countryNames}`,
    'baseline.reused': ({ name, countryNames }) => `Used the run of ${name} for ${countryNames}`,
    'baseline.discarded': ({ name, countryNames }) => `Discarded the baseline of ${name} for ${countryNames}`,
    'run.renewed': ({ name, testCase }) => `Requested new packs for ${testCase} of ${name}`,
    'run.reported': ({ name }) => `Sent the report of the ANSWERS check of ${name}`,
  },
  submissions: {
    'baseline.submitted': ({ baseline, countryNames }) => `Submitted ${baseline} to ${countryNames}`,
    'baseline.certified': ({ baseline, countryNames }) => `Certified ${baseline} for ${countryNames}`,
    'baseline.denied': ({ baseline, countryNames }) => `Did not approve ${baseline} for ${countryNames}`,
    'baseline.revoked': ({ baseline, countryNames }) => `Revoked the certificate of ${baseline} for ${countryNames}`,
    'baseline.waived': ({ baseline, testCase }) => `Waived ${testCase} of ${baseline}`,
    'baseline.waiver-withdrawn': ({ baseline, testCase }) => `Withdrew the waiver of ${testCase} of ${baseline}`,
    'review.asked': (facts) => `Asked a question about ${reviewed(facts)}`,
    'review.commented': (facts) => `Commented on ${reviewed(facts)}`,
    'review.replied': ({ name }) => `Commented on ${name}`,
    'certificate.listed': () => 'Added a certificate to the public list',
    'certificate.unlisted': () => 'Removed a certificate from the public list',
  },
  credentials: {
    'sandbox-user.created': ({ userId }) => `Created the sandbox user ${userId}`,
    'sandbox-user.changed': ({ userId }) => `Changed the name or role of the sandbox user ${userId}`,
    'sandbox-user.unlocked': ({ userId }) => `Unlocked the sandbox user ${userId}`,
    'sandbox-user.deleted': ({ userId }) => `Deleted the sandbox user ${userId}`,
    'sandbox-user.password-reissued': ({ userId }) => `Requested a new password for the sandbox user ${userId}`,
    'sandbox-user.tan-reissued': ({ userId }) => `Requested a new TAN for the sandbox user ${userId}`,
    'client-certificate.issued': () => 'Got a new client certificate',
  },
  tokens: {
    'api-token.created': ({ name }) => `Created the API token${named(name)}`,
    'api-token.revoked': ({ name }) => `Revoked the API token${named(name)}`,
  },
  people: {
    'team.invited': ({ email, role }) => `Invited ${email} as ${asRole(role)}`,
    'team.invitation-withdrawn': ({ email }) => `Withdrew the invitation of ${email}`,
    'team.joined': ({ role }) => `Joined as ${asRole(role)}`,
    'team.role-changed': ({ email, role }) => `Made ${email} ${asRole(role)}`,
    'team.removed': ({ email }) => `Removed ${email}`,
    'team.left': () => 'Left the company',
    'team.owner-named': ({ email }) => `Named ${email} as a new owner`,
    'team.second-factor-rule': ({ required }) =>
      required ? 'Required a second factor of everyone' : 'Made the second factor optional',
    'team.second-factor-reset': ({ email }) => `Reset the second factor of ${email}`,
    'second-factor.set': () => 'Set up an authenticator app',
    'second-factor.turned-off': () => 'Turned off their second factor',
    'email.changed': ({ from }) => `Changed their e-mail address${from ? `, which was ${from}` : ''}`,
  },
  company: {
    'company.changed': ({ fields = [] }) => `Changed the company’s details: ${fields.join(', ')}`,
    'registration.applied': ({ countryNames }) => `Applied for ${countryNames}`,
    'registration.decided': ({ countryNames, status = 'REJECTED' }) =>
      `Decided on the registration for ${countryNames}: ${COUNTRY_STATUS_LABELS[status].toLowerCase()}`,
    'notice.acknowledged': ({ name }) => `Acknowledged the service notice${named(name)}`,
    'supplier.reminded': ({ countryNames }) => `Sent a reminder for ${countryNames}`,
    'supplier.exported': () => 'Exported the company’s data',
    'supplier.deactivated': () => 'Deactivated the company',
    'supplier.activated': () => 'Activated the company again',
  },
};

export const ACTIVITIES = new Map(
  Object.entries(BY_KIND).flatMap(([kind, actions]) =>
    Object.entries(actions).map(([action, describe]) => [action, { kind: kind as ActivityKind, describe }] as const),
  ),
);
