import { ApiError } from '../../../contract/errors.ts';
import { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { removeUser } from '../../sandbox/retention/remove-users.ts';
import { describeUsers, isUserOf, lockUser, updateSandboxUser } from '../../sandbox/users.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { createUser } from './create-user.ts';

export function sandboxUserEndpoints(platform: Platform): Endpoint[] {
  const { db, clock, transact } = platform;
  return [
    endpoint(sandboxUserRoutes.list, ({ caller }) => describeUsers(db, isUserOf(caller.supplierId, clock()))),
    endpoint(sandboxUserRoutes.create, ({ caller, body }) => createUser(platform, caller, body)),
    endpoint(sandboxUserRoutes.change, ({ caller, params, body }) =>
      transact(async (transaction) => {
        const user = await lockUser(transaction, caller.supplierId, params.userId);
        await updateSandboxUser(transaction, user, { name: body.name ?? user.name, role: body.role ?? user.role });
        recordActivity(transaction, caller, 'sandbox-user.changed', { userId: user.userId });
      }),
    ),
    endpoint(sandboxUserRoutes.remove, ({ caller, params }) =>
      transact(async (transaction) => {
        const user = await lockUser(transaction, caller.supplierId, params.userId);
        if (user.isFirst)
          throw new ApiError(
            409,
            'The first sandbox user cannot be deleted. You can replace its password and its certificate on the Sandbox page.',
          );
        await removeUser(transaction, user);
        recordActivity(transaction, caller, 'sandbox-user.deleted', { userId: user.userId });
      }),
    ),
  ];
}
