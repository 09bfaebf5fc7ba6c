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
import { reissuePassword, reissueTan, requestUsername } from './issue-credentials.ts';

export function credentialEndpoints(platform: Platform): Endpoint[] {
  const { config, clock, db, keys, transact } = platform;
  const confirmedUser = async ({ caller, body, ip }: Call<typeof credentialRoutes.unlock>): Promise<User> =>
    (await confirmOwnPassword(platform, caller, body.currentPassword, ip)).user;
  const changeUser = (supplierId: string, userId: string | undefined, changes: Partial<SandboxUser>): Promise<void> =>
    transact(async (t) => updateSandboxUser(t, await lockUser(t, supplierId, userId), changes));
  return [
    endpoint(credentialRoutes.requestUsername, ({ caller }) => requestUsername(platform, caller)),
    endpoint(credentialRoutes.sandboxUser, async ({ caller }) => ({
      user: (await describeUsers(db, isUserOf(caller.supplierId, clock()))).find(({ isFirst }) => isFirst) ?? null,
    })),
    endpoint(credentialRoutes.unlock, async (call) =>
      changeUser((await confirmedUser(call)).supplierId, call.body.userId, { wrongPasswords: 0 }),
    ),
    endpoint(credentialRoutes.newPassword, async (call) =>
      reissuePassword(platform, await confirmedUser(call), call.body.userId),
    ),
    endpoint(credentialRoutes.newTan, async (call) =>
      reissueTan(platform, await confirmedUser(call), call.body.userId),
    ),
    endpoint(credentialRoutes.setRole, ({ caller, body }) => changeUser(caller.supplierId, undefined, body)),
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
