import { eq } from 'drizzle-orm';
import type { BothFactors } from '../../../contract/second-factor.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { hashAcceptablePassword } from '../accounts/acceptable-password.ts';
import { asInvalidInput } from '../second-factor/check-code.ts';
import { newRecoveryCodes } from '../second-factor/codes.ts';
import { credentialsDigest } from '../second-factor/holder.ts';
import { assertUsesSecondFactor, checkPassword, checkStaffCode, lockIfUnchanged } from './check-factors.ts';
import { mailSecurityNotice } from './security-notice.ts';
import { endStaffSignIns } from './staff-sessions.ts';
import { type Member, staff } from './tables.ts';

function confirmPassword(platform: Platform, { email }: StaffCaller, given: BothFactors, ip: string): Promise<Member> {
  return checkPassword(platform, { email, password: given.currentPassword }, ip).catch(asInvalidInput);
}

/** Asks for the password and a code again, so that a stolen token is not enough to change either factor. */
async function changeFactor(
  platform: Platform,
  caller: StaffCaller,
  given: BothFactors,
  ip: string,
  changes: Partial<Member>,
  announce: (transaction: Transaction, member: Member) => void,
): Promise<void> {
  const member = await confirmPassword(platform, caller, given, ip);
  await checkStaffCode(platform, member, given.code, ip).catch(asInvalidInput);
  await platform.transact(async (transaction) => {
    const { tx, publish } = transaction;
    await lockIfUnchanged(tx, member.id, credentialsDigest(member));
    await tx.update(staff).set(changes).where(eq(staff.id, member.id));
    await endStaffSignIns(tx, member.id, caller.tokenHash);
    publish('staff', 'site');
    announce(transaction, member);
  });
}

export async function changeOwnPassword(
  platform: Platform,
  caller: StaffCaller,
  given: BothFactors & { password: string },
  ip: string,
): Promise<void> {
  // The new password is checked first, so that a refused password does not consume a code.
  const passwordHash = await hashAcceptablePassword(given.password);
  await changeFactor(platform, caller, given, ip, { passwordHash }, (transaction, member) => {
    transaction.audit(member.email, 'staff.password-changed', member.email, { ip });
    mailSecurityNotice(transaction, member, 'Your password was changed');
  });
}

export async function renewRecoveryCodes(
  platform: Platform,
  caller: StaffCaller,
  given: BothFactors,
  ip: string,
): Promise<{ recoveryCodes: string[] }> {
  assertUsesSecondFactor(platform.config);
  const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
  await changeFactor(platform, caller, given, ip, { recoveryCodeHashes }, (transaction, member) => {
    transaction.audit(member.email, 'staff.recovery-codes-renewed', member.email, { ip });
    mailSecurityNotice(transaction, member, 'You have new recovery codes');
  });
  return { recoveryCodes };
}

export async function endOtherSignIns(
  platform: Platform,
  caller: StaffCaller,
  given: BothFactors,
  ip: string,
): Promise<void> {
  await confirmPassword(platform, caller, given, ip);
  await platform.transact(async ({ tx, audit }) => {
    await endStaffSignIns(tx, caller.staffId, caller.tokenHash);
    audit(caller.email, 'staff.sign-ins-ended', caller.email, { ip });
  });
}
