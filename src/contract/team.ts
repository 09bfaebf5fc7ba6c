import { z } from 'zod';
import { consent, personFields } from './application.ts';
import { email, givenPassword, idParams, instant, line, mailedToken, newPassword } from './fields.ts';
import { TEAM_ROLES } from './roles.ts';
import { routes } from './route.ts';

export const MAX_PEOPLE = 200;
export const INVITATION_DAYS = 7;

const role = line(20)
  .toUpperCase()
  .pipe(z.enum(TEAM_ROLES))
  .describe(`One of ${TEAM_ROLES.join(', ')}`);

const listed = z.object({ id: z.string(), email: z.string(), role: z.enum(TEAM_ROLES) });

const team = z.object({
  members: z.array(
    listed.extend({
      firstName: z.string(),
      lastName: z.string(),
      isContact: z.boolean(),
      hasAuthenticator: z.boolean(),
      lastSignIn: instant.nullable(),
    }),
  ),
  invitations: z.array(listed.extend({ expiresAt: instant, expired: z.boolean() })),
  requiresSecondFactor: z.boolean(),
});
export type Team = z.output<typeof team>;

const byOwner = { access: 'supplier', needs: 'manage' } as const;

export const teamRoutes = routes({
  list: {
    method: 'GET',
    path: '/user/team',
    summary: 'The company’s people, and its invitations that have not been accepted',
    access: 'supplier',
    topic: 'team',
    response: team,
  },
  invite: {
    method: 'POST',
    path: '/user/team/invitations',
    summary: 'Invite a colleague by mail. Answers 409 if the address has an account or an open invitation',
    ...byOwner,
    body: z.object({ email, role }),
    status: 201,
    response: z.object({ id: z.string() }),
  },
  resendInvitation: {
    method: 'POST',
    path: '/user/team/invitations/:id/resend',
    summary: 'Mail a new link. The earlier link stops working',
    ...byOwner,
    params: idParams,
  },
  withdrawInvitation: {
    method: 'DELETE',
    path: '/user/team/invitations/:id',
    summary: 'Withdraw an invitation',
    ...byOwner,
    params: idParams,
  },
  readInvitation: {
    method: 'GET',
    path: '/user/team/invitation',
    summary: 'What an invitation’s link is for. The link stays valid',
    access: 'public',
    throttle: 'invitationLinks',
    query: z.object({ t: mailedToken }),
    response: z.object({ email: z.string(), role: z.enum(TEAM_ROLES), companyName: z.string() }),
  },
  accept: {
    method: 'POST',
    path: '/user/team/accept',
    summary: 'Join a company with the `t` of an invitation’s link. This accepts the terms and conditions',
    access: 'public',
    throttle: 'invitationLinks',
    body: z.object({
      token: mailedToken,
      ...personFields,
      salutation: personFields.salutation.optional(),
      password: newPassword,
      ...consent,
      termsAccepted: consent.termsAccepted.optional(),
    }),
    response: z.object({ email: z.string() }),
  },
  changeRole: {
    method: 'PUT',
    path: '/user/team/members/:id',
    summary: 'Change a person’s role, with immediate effect. Answers 409 for the last owner',
    ...byOwner,
    params: idParams,
    body: z.object({ role }),
  },
  remove: {
    method: 'DELETE',
    path: '/user/team/members/:id',
    summary: 'Remove a person, with immediate effect. Anyone may remove themselves. Answers 409 for the last owner',
    ...byOwner,
    openForOwnId: true,
    params: idParams,
  },
  resetSecondFactor: {
    method: 'POST',
    path: '/user/team/members/:id/reset-second-factor',
    summary: 'Remove the second factor of a colleague who has lost the app and the recovery codes',
    ...byOwner,
    params: idParams,
    body: z.object({ currentPassword: givenPassword }),
  },
  requireSecondFactor: {
    method: 'PUT',
    path: '/user/team/second-factor',
    summary: 'Require a second factor of everyone. People without one are signed out. The caller must have one',
    ...byOwner,
    body: z.object({ required: z.boolean() }),
  },
});

export const teamAdminRoutes = routes({
  list: {
    method: 'GET',
    path: '/console/suppliers/:id/team',
    summary: 'A supplier’s people and invitations',
    access: 'admin',
    topic: 'registrations',
    params: idParams,
    response: team,
  },
  nameOwner: {
    method: 'POST',
    path: '/console/suppliers/:id/owners',
    summary: 'Make a member an owner, or invite another address as an owner. The present owners are told',
    access: 'admin',
    params: idParams,
    body: z.object({ email }),
    response: z.object({ invited: z.boolean() }),
  },
  resetSecondFactor: {
    method: 'POST',
    path: '/console/supplier-people/:id/reset-second-factor',
    summary: 'Remove the second factor of a supplier’s person who has lost the app and the recovery codes',
    access: 'admin',
    params: idParams,
  },
});
