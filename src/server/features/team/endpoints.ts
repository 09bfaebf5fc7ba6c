import { teamAdminRoutes, teamRoutes } from '../../../contract/team.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmOwnPassword } from '../accounts/check-password.ts';
import { acceptInvitation, findInvitation } from './accept-invitation.ts';
import { nameOwner, resetForSupplier } from './by-administrator.ts';
import { invite, resendInvitation, withdrawInvitation } from './invitations.ts';
import { changeRole, readTeam, removeColleague } from './members.ts';
import { requireSecondFactor, resetForColleague } from './second-factor-rules.ts';

/** `leave` also deletes the person's data in other features. */
export function teamEndpoints(platform: Platform, leave: (caller: SupplierCaller) => Promise<void>): Endpoint[] {
  const { clock, db } = platform;
  return [
    endpoint(teamRoutes.list, ({ caller }) => readTeam(platform, caller.supplierId)),
    endpoint(teamRoutes.invite, ({ caller, body }) => invite(platform, caller, body)),
    endpoint(teamRoutes.resendInvitation, ({ caller, params }) => resendInvitation(platform, caller, params.id)),
    endpoint(teamRoutes.withdrawInvitation, ({ caller, params }) => withdrawInvitation(platform, caller, params.id)),
    endpoint(teamRoutes.readInvitation, ({ query }) => findInvitation(db, query.t, clock())),
    endpoint(teamRoutes.accept, ({ body }) => acceptInvitation(platform, body)),
    endpoint(teamRoutes.changeRole, ({ caller, params, body }) => changeRole(platform, caller, params.id, body.role)),
    endpoint(teamRoutes.remove, ({ caller, params }) =>
      params.id === caller.userId ? leave(caller) : removeColleague(platform, caller, params.id),
    ),
    endpoint(teamRoutes.resetSecondFactor, async ({ caller, params, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await resetForColleague(platform, caller, params.id);
    }),
    endpoint(teamRoutes.requireSecondFactor, ({ caller, body }) =>
      requireSecondFactor(platform, caller, body.required),
    ),
    endpoint(teamAdminRoutes.list, ({ params }) => readTeam(platform, params.id)),
    endpoint(teamAdminRoutes.nameOwner, ({ caller, params, body }) =>
      nameOwner(platform, caller, params.id, body.email),
    ),
    endpoint(teamAdminRoutes.resetSecondFactor, ({ caller, params }) => resetForSupplier(platform, caller, params.id)),
  ];
}
