import { eq } from 'drizzle-orm';
import type { CredentialsWithCode, Enrolment, FirstCode } from '../../../contract/second-factor.ts';
import type { StaffSession } from '../../../contract/staff.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmAuthenticator, offerAuthenticator } from '../second-factor/enrolment.ts';
import { assertUsesSecondFactor, checkPassword, checkStaffCode, lockIfUnchanged, STAFF } from './check-factors.ts';
import { mailSecurityNotice } from './security-notice.ts';
import { endStaffSignIns, openSession } from './staff-sessions.ts';
import { staff } from './tables.ts';

/** Setting up the first authenticator needs only the password. Replacing an authenticator also needs a code. */
export async function beginEnrolment(platform: Platform, given: CredentialsWithCode, ip: string): Promise<Enrolment> {
  assertUsesSecondFactor(platform.config);
  const member = await checkPassword(platform, given, ip);
  if (member.sealedAuthenticator) await checkStaffCode(platform, member, given.code, ip);
  await platform.transact(async ({ audit }) =>
    audit(member.email, 'staff.authenticator-requested', member.email, { ip }),
  );
  return offerAuthenticator(platform, STAFF, member);
}

/** The previous authenticator stops working only now. */
export async function finishEnrolment(
  platform: Platform,
  given: FirstCode,
  ip: string,
): Promise<Required<StaffSession>> {
  const { holderId, digest, factor, recoveryCodes } = await confirmAuthenticator(platform, STAFF, given);
  return platform.transact(async (transaction) => {
    const { tx, audit, publish } = transaction;
    const member = await lockIfUnchanged(tx, holderId, digest);
    await tx.update(staff).set(factor).where(eq(staff.id, member.id));
    await endStaffSignIns(tx, member.id);
    const replaced = member.sealedAuthenticator !== null;
    audit(member.email, 'staff.authenticator-set', member.email, { replaced, ip });
    if (replaced) mailSecurityNotice(transaction, member, 'Your authenticator app was replaced');
    publish('staff', 'site');
    return { ...(await openSession(transaction, member, 'authenticator', ip)), recoveryCodes };
  });
}
