import { z } from 'zod';
import { applicant, countryRegistration, person, product } from './company.ts';
import { blankable, countryCode, email, givenPassword, instant, mailedToken, newPassword } from './fields.ts';
import { TEAM_ROLES } from './roles.ts';
import { LINK_KINDS, routes } from './route.ts';
import { bothFactors, credentialsWithCode, enrolment, firstCode, recoveryCodes } from './second-factor.ts';
import { COUNTRY_STATUSES } from './vocabulary.ts';

export const credentials = z.object({ email, password: givenPassword });

/** A refused sign-in's message ends with this sentence only if a country that rejected the supplier allows it. */
export const MAY_APPLY_AGAIN = 'You may apply again.';
export const DECISION_IS_FINAL = 'This decision is final.';

const sessionUser = z.object({
  id: z.string(),
  token: z.string(),
  downloadToken: z.string(),
  email: z.string(),
  sandbox1UsernameAvailable: z.boolean(),
  softwareCountry: z.array(z.object({ country: z.string(), status: z.enum(COUNTRY_STATUSES) })),
  selectedSoftwareCountry: z.string(),
  recoveryCodes: recoveryCodes.optional(),
});
export type SessionUser = z.output<typeof sessionUser>;

const profile = applicant.extend({
  id: z.string(),
  role: z.enum(TEAM_ROLES),
  contact: person.extend({ id: z.string() }).describe('The company’s contact person for reviewers'),
  companyRevision: z.string(),
  hasAuthenticator: z.boolean(),
  recoveryCodesLeft: z.int(),
  requiresSecondFactor: z.boolean(),
  software: z.array(product),
  softwareCountry: z.array(countryRegistration.extend({ furtherRemarks: z.string().nullable() })),
  activateNewsletter: z.boolean(),
  nmvs_UserName: z.string().optional(),
  nmvsUserNameCreatedAt: instant.optional(),
  nmvs_Sandbox2_UserName: z.string().optional(),
  nmvsSandbox2UserNameCreatedAt: instant.optional(),
  lastSignIn: instant.optional(),
  createdAt: instant,
});
export type Profile = z.output<typeof profile>;

export const accountRoutes = routes({
  signIn: {
    method: 'POST',
    path: '/user/auth/login',
    summary: 'Sign in. Needs at least one accepted software country, and `code` if the person has a second factor',
    access: 'public',
    throttle: 'signIn',
    body: credentialsWithCode,
    response: sessionUser,
  },
  beginEnrolment: {
    method: 'POST',
    path: '/user/auth/authenticator',
    summary: 'Get the secret for a new authenticator app. To replace an existing app, a code is required',
    access: 'public',
    throttle: 'signIn',
    body: credentialsWithCode,
    response: enrolment,
  },
  finishEnrolment: {
    method: 'POST',
    path: '/user/auth/authenticator/confirm',
    summary: 'Confirm the new app with its first code. Signs in, ends other sign-ins, and gives recovery codes',
    access: 'public',
    throttle: 'signIn',
    body: firstCode,
    response: sessionUser.required(),
  },
  renewRecoveryCodes: {
    method: 'POST',
    path: '/user/second-factor/recovery-codes',
    summary: 'Replace the caller’s recovery codes, and end its other sign-ins',
    access: 'supplier',
    needs: 'read',
    body: bothFactors,
    response: z.object({ recoveryCodes }),
  },
  turnOffSecondFactor: {
    method: 'POST',
    path: '/user/second-factor/turn-off',
    summary: 'Remove the caller’s second factor. Answers 409 if the company requires one',
    access: 'supplier',
    needs: 'read',
    body: bothFactors,
  },
  signOut: {
    method: 'POST',
    path: '/user/auth/logout',
    summary: 'End this sign-in',
    access: 'supplier',
    needs: 'read',
  },
  linkTokens: {
    method: 'GET',
    path: '/user/link-tokens',
    summary: 'One token for each kind of file, for use in download links. The tokens expire with the sign-in',
    access: 'supplier',
    response: z.record(z.enum(LINK_KINDS), z.string()),
  },
  switchCountry: {
    method: 'GET',
    path: '/user/auth/token',
    summary: 'Get a token for another accepted country',
    access: 'supplier',
    q: z.object({ selectedCountry: countryCode }),
    response: sessionUser,
  },
  forgotPassword: {
    method: 'POST',
    path: '/user/password/forgot',
    summary: 'Mail a link that resets the password',
    access: 'public',
    captcha: true,
    throttle: 'passwordReset',
    body: z.object({ email }),
  },
  verifyResetToken: {
    method: 'GET',
    path: '/user/password/verify-token',
    summary: 'Check a reset link. The link stays valid',
    access: 'public',
    throttle: 'passwordReset',
    query: z.object({ t: mailedToken }),
  },
  resetPassword: {
    method: 'POST',
    path: '/user/password/reset',
    summary: 'Set a new password from a reset link, and end every sign-in',
    access: 'public',
    throttle: 'passwordReset',
    body: z.object({ token: mailedToken, password: z.string() }),
  },
  changePassword: {
    method: 'POST',
    path: '/user/password/change',
    summary: 'Change the password, and end every other sign-in',
    access: 'supplier',
    needs: 'read',
    body: z.object({ currentPassword: givenPassword, password: newPassword }),
  },
  requestEmailChange: {
    method: 'POST',
    path: '/user/email/change',
    summary: 'Mail a confirmation link to a new address',
    access: 'supplier',
    needs: 'read',
    throttle: 'mail',
    body: z.object({ email, currentPassword: givenPassword }),
  },
  confirmEmailChange: {
    method: 'POST',
    path: '/user/email/confirm',
    summary: 'Change the account’s e-mail address to the one that received the link',
    access: 'public',
    throttle: 'passwordReset',
    body: z.object({ token: mailedToken }),
    response: z.object({ email: z.string() }),
  },
  profile: {
    method: 'GET',
    path: '/user/profile',
    summary: 'The caller’s own profile',
    access: 'supplier',
    topic: 'profile',
    query: z.object({ em: blankable(email) }),
    response: profile,
  },
  subscribe: {
    method: 'PUT',
    path: '/user/newsletter/subscribe',
    summary: 'Subscribe to the newsletter, or unsubscribe',
    access: 'supplier',
    needs: 'read',
    body: z.object({ optIn: z.boolean() }),
  },
});
