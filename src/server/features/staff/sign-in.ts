import { eq } from 'drizzle-orm';
import type { CredentialsWithCode } from '../../../contract/second-factor.ts';
import type { StaffSession } from '../../../contract/staff.ts';
import type { Platform } from '../../platform/platform.ts';
import { MIN_RECOVERY_CODES } from '../second-factor/check-code.ts';
import { newRecoveryCodes } from '../second-factor/codes.ts';
import { credentialsDigest } from '../second-factor/holder.ts';
import { checkPassword, checkStaffCode, lockIfUnchanged } from './check-factors.ts';
import { mailSecurityNotice } from './security-notice.ts';
import { openSession } from './staff-sessions.ts';
import { staff } from './tables.ts';

export async function signInStaff(platform: Platform, given: CredentialsWithCode, ip: string): Promise<StaffSession> {
  const checked = await checkPassword(platform, given, ip);
  const secondFactor = await checkStaffCode(platform, checked, given.code, ip);
  return platform.transact(async (transaction) => {
    const { tx, audit } = transaction;
    const member = await lockIfUnchanged(tx, checked.id, credentialsDigest(checked));
    const session = await openSession(transaction, member, secondFactor, ip);
    if (secondFactor !== 'recovery code') return session;
    mailSecurityNotice(transaction, member, 'You signed in with a recovery code');
    if (member.recoveryCodeHashes.length >= MIN_RECOVERY_CODES) return session;
    const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
    await tx.update(staff).set({ recoveryCodeHashes }).where(eq(staff.id, member.id));
    audit(member.email, 'staff.recovery-codes-renewed', member.email, { ip });
    return { ...session, recoveryCodes };
  });
}
