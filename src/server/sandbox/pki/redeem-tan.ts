import { X509Certificate } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import type { CertificateBundle } from '../../../contract/credentials.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { CERTIFICATE_LIFETIME } from '../../../domain/admission.ts';
import { after } from '../../../domain/time.ts';
import { generatePassword } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../account.ts';
import { clientCertificates, sandboxUsers } from '../tables.ts';
import { findSandboxUserById } from '../users.ts';
import { issueClientCertificate, loadAuthority } from './authority.ts';
import { trustAnchor } from './server-certificate.ts';

const USED_TAN = 'This TAN was used already. Request a new one in your profile.';

/** Issues a client certificate in place of the user's earlier ones. Its private key is handed over and not kept. */
export async function redeemTan(
  { db, keys, config, clock, throttle, transact }: Platform,
  { userId, password, tan }: { userId: string; password: string; tan: string },
  ip: string,
): Promise<CertificateBundle> {
  const user = await findSandboxUserById(db, userId);
  const isOwner = await throttle.guess(`sandbox ${userId}`, user?.passwordHash, ip, password.trim());
  if (!user || !isOwner) {
    throw new ApiError(401, 'The user ID or the sandbox password is wrong. Your profile can mail a new password.', {
      reason: 'login_failure',
    });
  }
  const { tanHash, accountId } = user;
  if (!tanHash) throw invalidInput({ tan: USED_TAN });
  if (!(await throttle.guess(`tan ${userId}`, tanHash, ip, tan))) {
    throw invalidInput({ tan: 'This is not the TAN of the newest mail. Your profile can mail a new one.' });
  }

  const authority = await loadAuthority(keys);
  const expiresAt = after(clock(), CERTIFICATE_LIFETIME);
  const client = await issueClientCertificate(authority, userId, expiresAt);
  // Before the TAN is used up, since the operator's file may fail to be read.
  const caPem = trustAnchor(config, authority);
  const passphrase = generatePassword();
  const { toPkcs12 } = await import('./pkcs12.ts');
  const p12 = await toPkcs12(client, authority.certificatePem, userId, passphrase);

  await transact(async ({ tx, publish, audit }) => {
    if ((await lockAccount(tx, accountId))?.suspended) {
      throw new ApiError(403, 'This account is deactivated. Please contact support.', { reason: 'inactive_sws' });
    }
    const stillUnused = and(eq(sandboxUsers.userId, userId), eq(sandboxUsers.tanHash, tanHash));
    const used = await tx.update(sandboxUsers).set({ tanHash: null }).where(stillUnused).returning();
    if (used.length === 0) throw invalidInput({ tan: USED_TAN });
    await tx.update(clientCertificates).set({ replaced: true }).where(eq(clientCertificates.userId, userId));
    const fingerprint = new X509Certificate(client.certificatePem).fingerprint256;
    await tx.insert(clientCertificates).values({ fingerprint, userId, expiresAt });
    audit(userId, 'client-certificate.issued', accountId, { fingerprint });
    publish(accountId, 'profile');
  });
  return { ...client, p12: p12.toString('base64'), passphrase, caPem };
}
