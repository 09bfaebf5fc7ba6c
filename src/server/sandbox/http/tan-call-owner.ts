import { CLIENT_LOGIN_ID } from '../../../domain/operations.ts';
import { networkOf } from '../../platform/abuse-guards/network-of.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Call, CallOwner } from '../calls/call.ts';
import type { CommandHeader } from '../messages/command.ts';
import { logInWithoutCertificate } from '../pki/check-tan.ts';

/**
 * A call with a TAN belongs to the user whose password it holds, whatever certificate came with it.
 * With a wrong password it belongs to the certificate's owner, or else to nobody: a stranger must not reach an account.
 * Throws a ThrottledError at the limits of the portal's certificate page.
 */
export async function findOwnerOfTanCall(
  platform: Platform,
  header: CommandHeader,
  ip: string,
  presented: CallOwner | undefined,
): Promise<Pick<Call, 'owner' | 'tanLogin'> | undefined> {
  await platform.throttle.hit('certificate', networkOf(ip));
  const user =
    header.clientLoginId === CLIENT_LOGIN_ID ? await logInWithoutCertificate(platform, header, ip) : undefined;
  const owner = user ?? presented;
  return owner && { owner: { accountId: owner.accountId, userId: owner.userId }, tanLogin: { user, ip } };
}
