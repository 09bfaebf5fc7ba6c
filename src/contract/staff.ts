import { z } from 'zod';
import {
  blankable,
  countryCode,
  email,
  idParams,
  instant,
  line,
  mailedToken,
  newPassword,
  readRevision,
} from './fields.ts';
import { routes } from './route.ts';
import { bothFactors, credentialsWithCode, enrolment, firstCode, recoveryCodes } from './second-factor.ts';
import { STAFF_ROLES } from './vocabulary.ts';

const staffMember = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  title: z.string().nullable(),
  role: z.enum(STAFF_ROLES),
  countries: z.array(z.string()),
  editsRequirementsOf: z.array(z.string()),
  disabled: z.boolean(),
  invited: z.boolean(),
  invitationExpiresAt: instant.nullable(),
  hasAuthenticator: z.boolean(),
  recoveryCodesLeft: z.int(),
  lastSignIn: instant.nullable(),
  revision: z.string(),
});
export type StaffMember = z.output<typeof staffMember>;

export const staffDetails = z
  .object({
    email,
    name: line(200),
    title: blankable(line(100)),
    role: z.enum(STAFF_ROLES),
    countries: z.array(countryCode).max(250).default([]),
    editsRequirementsOf: z
      .array(countryCode)
      .max(250)
      .optional()
      .describe('The reviewer’s countries whose requirements it may edit. If this is left out, they stay as they are'),
  })
  .refine(({ role, countries }) => role === 'ADMIN' || countries.length > 0, {
    path: ['countries'],
    error: 'A reviewer needs at least one country.',
  });
export type StaffDetails = z.output<typeof staffDetails>;

const staffSession = z.object({
  token: z.string(),
  email: z.string(),
  recoveryCodes: recoveryCodes.optional(),
});
export type StaffSession = z.output<typeof staffSession>;

export const staffRoutes = routes({
  signIn: {
    method: 'POST',
    path: '/console/auth/login',
    summary: 'Sign in to the console. Except in the demo, this needs an authenticator’s code or a recovery code',
    access: 'public',
    throttle: 'signIn',
    body: credentialsWithCode,
    response: staffSession,
  },
  beginEnrolment: {
    method: 'POST',
    path: '/console/auth/authenticator',
    summary: 'Get the secret for a new authenticator app. To replace an existing app, a code is required',
    access: 'public',
    throttle: 'signIn',
    body: credentialsWithCode,
    response: enrolment,
  },
  finishEnrolment: {
    method: 'POST',
    path: '/console/auth/authenticator/confirm',
    summary: 'Confirm the new app with its first code. Signs in, ends other sign-ins, and gives recovery codes',
    access: 'public',
    throttle: 'signIn',
    body: firstCode,
    response: staffSession.required(),
  },
  signOut: { method: 'POST', path: '/console/auth/logout', summary: 'End this console sign-in', access: 'reviewer' },
  setPassword: {
    method: 'POST',
    path: '/console/auth/password',
    summary: 'Choose a password from an invitation link',
    access: 'public',
    throttle: 'passwordReset',
    body: z.object({ token: mailedToken, password: newPassword }),
    response: z.object({ email: z.string() }),
  },
  changePassword: {
    method: 'POST',
    path: '/console/me/password',
    summary: 'Change the caller’s password, and end its other sign-ins',
    access: 'reviewer',
    throttle: 'passwordReset',
    body: bothFactors.extend({ password: newPassword }),
  },
  renewRecoveryCodes: {
    method: 'POST',
    path: '/console/me/recovery-codes',
    summary: 'Replace the caller’s recovery codes, and end its other sign-ins',
    access: 'reviewer',
    body: bothFactors,
    response: z.object({ recoveryCodes }),
  },
  me: {
    method: 'GET',
    path: '/console/me',
    summary: 'The caller’s own account',
    access: 'reviewer',
    topic: 'site',
    response: staffMember.extend({ proxyProblem: z.string().optional() }),
  },
  list: {
    method: 'GET',
    path: '/console/staff',
    summary: 'Reviewers and administrators',
    access: 'admin',
    topic: 'site',
    response: z.array(staffMember.extend({ invitationExpired: z.boolean() })),
  },
  add: {
    method: 'POST',
    path: '/console/staff',
    summary: 'Invite a reviewer or an administrator by mail',
    access: 'admin',
    body: staffDetails,
    status: 201,
    response: z.object({ id: z.string() }),
  },
  update: {
    method: 'PUT',
    path: '/console/staff/:id',
    summary: 'Change a member of staff',
    access: 'admin',
    params: idParams,
    body: staffDetails.safeExtend({ revision: readRevision }),
  },
  resendInvitation: {
    method: 'POST',
    path: '/console/staff/:id/invitation',
    summary: 'Mail a new link to someone who has not chosen a password yet. The earlier link stops working',
    access: 'admin',
    params: idParams,
  },
  disable: {
    method: 'POST',
    path: '/console/staff/:id/disable',
    summary: 'Disable the account of a member of staff',
    access: 'admin',
    params: idParams,
  },
  reset: {
    method: 'POST',
    path: '/console/staff/:id/reset',
    summary: 'Remove the password and the second factor, enable the account and mail a new invitation',
    access: 'admin',
    params: idParams,
  },
  resetPassword: {
    method: 'POST',
    path: '/console/staff/:id/reset-password',
    summary: 'Remove only the password, enable the account and mail a new invitation. The second factor is kept',
    access: 'admin',
    params: idParams,
  },
});
