import { found } from '../../../contract/errors.ts';
import { staffSignInRoutes } from '../../../contract/sign-ins.ts';
import { staffRoutes } from '../../../contract/staff.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { hashAcceptablePassword } from '../accounts/acceptable-password.ts';
import { beginEnrolment, finishEnrolment } from './enrol-authenticator.ts';
import { acceptInvitation, hasExpiredInvitation, mailInvitation } from './invitations.ts';
import { addStaff, disableStaff, listStaff, renewInvitation, resetStaffByMail, updateStaff } from './manage-staff.ts';
import { changeOwnPassword, endOtherSignIns, renewRecoveryCodes } from './own-account.ts';
import { signInStaff } from './sign-in.ts';
import { listStaffSignIns, signOutStaff } from './staff-sessions.ts';

export function staffEndpoints(platform: Platform): Endpoint[] {
  const { clock, config, db, transact } = platform;
  return [
    endpoint(staffRoutes.signIn, ({ body, ip }) => signInStaff(platform, body, ip)),
    endpoint(staffRoutes.beginEnrolment, ({ body, ip }) => beginEnrolment(platform, body, ip)),
    endpoint(staffRoutes.finishEnrolment, ({ body, ip }) => finishEnrolment(platform, body, ip)),
    endpoint(staffRoutes.signOut, ({ caller }) => signOutStaff(platform, caller)),
    endpoint(staffRoutes.setPassword, async ({ body }) => {
      const passwordHash = await hashAcceptablePassword(body.password);
      return transact((t) => acceptInvitation(t, body.token, passwordHash));
    }),
    endpoint(staffRoutes.changePassword, ({ caller, body, ip }) => changeOwnPassword(platform, caller, body, ip)),
    endpoint(staffRoutes.renewRecoveryCodes, ({ caller, body, ip }) => renewRecoveryCodes(platform, caller, body, ip)),
    endpoint(staffSignInRoutes.list, ({ caller }) => listStaffSignIns(platform, caller)),
    endpoint(staffSignInRoutes.endOthers, ({ caller, body, ip }) => endOtherSignIns(platform, caller, body, ip)),
    endpoint(staffRoutes.me, async ({ caller, proxyProblem }) => ({
      ...found(
        (await listStaff(db)).find(({ id }) => id === caller.staffId),
        'Account',
      ),
      proxyProblem: caller.role === 'ADMIN' ? proxyProblem : undefined,
    })),
    endpoint(staffRoutes.list, async () =>
      (await listStaff(db)).map((member) => ({ ...member, invitationExpired: hasExpiredInvitation(member, clock()) })),
    ),
    endpoint(staffRoutes.add, ({ caller, body }) =>
      transact(async (t) => {
        const invitation = await addStaff(t, caller.email, body);
        mailInvitation(t, config.publicUrl, invitation);
        return { id: invitation.id };
      }),
    ),
    endpoint(staffRoutes.update, ({ caller, params, body }) =>
      transact(async (t) => {
        const invitation = await updateStaff(t, caller.email, params.id, body);
        if (invitation) mailInvitation(t, config.publicUrl, invitation);
      }),
    ),
    endpoint(staffRoutes.resendInvitation, ({ caller, params }) =>
      transact(async (t) => mailInvitation(t, config.publicUrl, await renewInvitation(t, caller.email, params.id))),
    ),
    endpoint(staffRoutes.disable, ({ caller, params }) => transact((t) => disableStaff(t, caller.email, params.id))),
    endpoint(staffRoutes.reset, ({ caller, params }) =>
      transact((t) => resetStaffByMail(t, config.publicUrl, caller.email, params.id, 'everything')),
    ),
    endpoint(staffRoutes.resetPassword, ({ caller, params }) =>
      transact((t) => resetStaffByMail(t, config.publicUrl, caller.email, params.id, 'password')),
    ),
  ];
}
