import { credentialRoutes } from '../../../contract/credentials.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';
import { type Call, type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { loadAuthority } from '../../sandbox/pki/authority.ts';
import { redeemTan } from '../../sandbox/pki/redeem-tan.ts';
import { trustAnchor } from '../../sandbox/pki/server-certificate.ts';
import { wsdlArchive } from '../../sandbox/soap/wsdl.ts';
import { describeUsers, isUserOf, lockUser, type SandboxUser, updateSandboxUser } from '../../sandbox/users.ts';
import type { User } from '../accounts/account.ts';
import { confirmOwnPassword } from '../accounts/check-password.ts';
import { type Actor, recordActivity } from '../accounts/record-activity.ts';
import { reissuePassword, reissueTan, requestUsername } from './issue-credentials.ts';

export function credentialEndpoints(platform: Platform): Endpoint[] {
  const { config, clock, db, keys, transact } = platform;
  const confirmedUser = async ({ caller, body, ip }: Call<typeof credentialRoutes.unlock>): Promise<User> =>
    (await confirmOwnPassword(platform, caller, body.currentPassword, ip)).user;
  const changeUser = (
    actor: Actor,
    action: string,
    userId: string | undefined,
    changes: Partial<SandboxUser>,
  ): Promise<void> =>
    transact(async (transaction) => {
      const user = await lockUser(transaction, actor.supplierId, userId);
      await updateSandboxUser(transaction, user, changes);
      recordActivity(transaction, actor, action, { userId: user.userId });
    });
  return [
    endpoint(credentialRoutes.requestUsername, ({ caller }) => requestUsername(platform, caller)),
    endpoint(credentialRoutes.sandboxUser, async ({ caller }) => ({
      user: (await describeUsers(db, isUserOf(caller.supplierId, clock()))).find(({ isFirst }) => isFirst) ?? null,
    })),
    endpoint(credentialRoutes.unlock, async (call) =>
      changeUser(await confirmedUser(call), 'sandbox-user.unlocked', call.body.userId, { wrongPasswords: 0 }),
    ),
    endpoint(credentialRoutes.newPassword, async (call) =>
      reissuePassword(platform, await confirmedUser(call), call.body.userId),
    ),
    endpoint(credentialRoutes.newTan, async (call) =>
      reissueTan(platform, await confirmedUser(call), call.body.userId),
    ),
    endpoint(credentialRoutes.setRole, ({ caller, body }) =>
      changeUser(caller, 'sandbox-user.changed', undefined, body),
    ),
    endpoint(credentialRoutes.fetchCertificate, ({ body, ip }) => redeemTan(platform, body, ip)),
    endpoint(credentialRoutes.trustAnchor, async () => ({
      name: PEM_FILES.caFile,
      type: 'application/x-pem-file',
      content: Buffer.from(trustAnchor(config, await loadAuthority(keys))),
    })),
    endpoint(credentialRoutes.wsdlArchive, async ({ params: { version } }) => ({
      name: `nmvs-wsdl-${version}.zip`,
      type: 'application/zip',
      content: wsdlArchive(version, config.sandboxUrl),
    })),
  ];
}
