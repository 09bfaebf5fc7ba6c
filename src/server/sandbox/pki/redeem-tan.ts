import { and, eq } from 'drizzle-orm';
import type { CertificateBundle } from '../../../contract/credentials.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../account.ts';
import { sandboxUsers } from '../tables.ts';
import { isRightTan, logInWithoutCertificate } from './check-tan.ts';
import { prepareCertificate, storeCertificate } from './issue-certificate.ts';

const USED_TAN = 'This TAN was used already. Request a new one on the Sandbox page.';

/** Issues a client certificate in place of the user's earlier ones. */
export async function redeemTan(
  platform: Platform,
  { userId, password, tan }: { userId: string; password: string; tan: string },
  ip: string,
): Promise<CertificateBundle> {
  const user = await logInWithoutCertificate(platform, { userId, password: password.trim() }, ip);
  if (!user) {
    throw new ApiError(401, 'The user ID or the sandbox password is wrong. The Sandbox page can mail a new password.', {
      reason: 'login_failure',
    });
  }
  const { tanHash, accountId } = user;
  if (!tanHash) throw invalidInput({ tan: USED_TAN });
  if (!(await isRightTan(platform, user, tan, ip))) {
    throw invalidInput({ tan: 'This is not the TAN of the newest mail. The Sandbox page can mail a new one.' });
  }

  const certificate = await prepareCertificate(platform, userId);
  await platform.transact(async (transaction) => {
    const { tx } = transaction;
    if ((await lockAccount(tx, accountId))?.suspended) {
      throw new ApiError(403, 'This account is deactivated. Please contact support.', { reason: 'inactive_sws' });
    }
    const stillUnused = and(eq(sandboxUsers.userId, userId), eq(sandboxUsers.tanHash, tanHash));
    const used = await tx.update(sandboxUsers).set({ tanHash: null }).where(stillUnused).returning();
    if (used.length === 0) throw invalidInput({ tan: USED_TAN });
    await storeCertificate(transaction, accountId, certificate);
  });
  return certificate.bundle;
}
