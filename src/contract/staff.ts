import { z } from 'zod';
import { credentials } from './accounts.ts';
import { blankable, countryCode, email, idParams, instant, line, mailedToken, newPassword } from './fields.ts';
import { routes } from './route.ts';
import { STAFF_ROLES } from './vocabulary.ts';

const staffMember = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  title: z.string().nullable(),
  role: z.enum(STAFF_ROLES),
  countries: z.array(z.string()),
  disabled: z.boolean(),
  invited: z.boolean(),
  lastSignIn: instant.nullable(),
});
export type StaffMember = z.output<typeof staffMember>;

export const staffDetails = z
  .object({
    email,
    name: line(200),
    title: blankable(line(100)),
    role: z.enum(STAFF_ROLES),
    countries: z.array(countryCode).max(250).default([]),
  })
  .refine(({ role, countries }) => role === 'ADMIN' || countries.length > 0, {
    path: ['countries'],
    error: 'A reviewer needs at least one country.',
  });
export type StaffDetails = z.output<typeof staffDetails>;

export const staffRoutes = routes({
  signIn: {
    method: 'POST',
    path: '/console/auth/login',
    summary: 'Sign in to the console',
    access: 'public',
    throttle: 'signIn',
    body: credentials,
    response: z.object({ token: z.string(), email: z.string() }),
  },
  signOut: { method: 'POST', path: '/console/auth/logout', summary: 'End this console sign-in', access: 'reviewer' },
  setPassword: {
    method: 'POST',
    path: '/console/auth/password',
    summary: 'Choose a password from an invitation link',
    access: 'public',
    throttle: 'passwordReset',
    body: z.object({ token: mailedToken, password: newPassword }),
  },
  me: {
    method: 'GET',
    path: '/console/me',
    summary: 'The caller’s own account',
    access: 'reviewer',
    topic: 'site',
    response: staffMember,
  },
  list: {
    method: 'GET',
    path: '/console/staff',
    summary: 'Reviewers and administrators',
    access: 'admin',
    topic: 'site',
    response: z.array(staffMember),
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
    body: staffDetails,
  },
  disable: {
    method: 'POST',
    path: '/console/staff/:id/disable',
    summary: 'Shut a member of staff out',
    access: 'admin',
    params: idParams,
  },
  reset: {
    method: 'POST',
    path: '/console/staff/:id/reset',
    summary: 'Void the password, enable the account and mail a new invitation',
    access: 'admin',
    params: idParams,
  },
});
