import { eq } from 'drizzle-orm';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import {
  ENROLMENT_LIFETIME,
  type Enrolment,
  type StaffCredentials,
  type StaffSession,
} from '../../../contract/staff.ts';
import { after } from '../../../domain/time.ts';
import { seal, sealToken, unsealToken } from '../../platform/crypto/secrets.ts';
import type { Platform } from '../../platform/platform.ts';
import {
  checkCode,
  checkPassword,
  credentialsDigest,
  lockIfUnchanged,
  needsSecondFactor,
  WRONG_CODE,
} from './check-factors.ts';
import { authenticatorKey, newAuthenticator, newRecoveryCodes, timeStepOf } from './codes.ts';
import { mailSecurityNotice } from './security-notice.ts';
import { endStaffSignIns, openSession } from './staff-sessions.ts';
import { staff } from './tables.ts';

/** The browser holds the ticket in encrypted form, so an unfinished enrolment stores nothing on the server. */
interface Ticket {
  staffId: string;
  digest: string;
  secret: string;
  expiresAt: number;
}

const ticketKey = ({ keys }: Platform): Promise<Buffer> => keys.symmetric('staff-enrolments');

/** Setting up the first authenticator needs only the password. Replacing an authenticator also needs a code. */
export async function beginEnrolment(platform: Platform, given: StaffCredentials, ip: string): Promise<Enrolment> {
  const { config, clock, transact } = platform;
  if (!needsSecondFactor(config)) throw new ApiError(409, 'The demo does not use a second factor.');
  const member = await checkPassword(platform, given, ip);
  if (member.sealedAuthenticator) await checkCode(platform, member, given.code, ip);
  const { secret, uri } = newAuthenticator(config.publicUrl, member.email);
  const expiresAt = after(clock(), ENROLMENT_LIFETIME).getTime();
  const ticket: Ticket = { staffId: member.id, digest: credentialsDigest(member), secret, expiresAt };
  await transact(async ({ audit }) => audit(member.email, 'staff.authenticator-requested', member.email, { ip }));
  return { secret, uri, ticket: sealToken(await ticketKey(platform), ticket) };
}

/** The first code proves that the app has the secret. The previous authenticator stops working only after that. */
export async function finishEnrolment(
  platform: Platform,
  given: { ticket: string; code: string },
  ip: string,
): Promise<Required<StaffSession>> {
  const now = platform.clock();
  const ticket = unsealToken<Ticket>(await ticketKey(platform), given.ticket);
  if (!ticket || ticket.expiresAt <= now.getTime())
    throw new ApiError(400, 'This setup has expired. Please start again.', { reason: 'token_invalid' });
  const lastCodeStep = timeStepOf(given.code, ticket.secret, now);
  if (lastCodeStep === undefined) throw invalidInput({ code: WRONG_CODE });
  const sealedAuthenticator = seal(await authenticatorKey(platform), Buffer.from(ticket.secret));
  const { recoveryCodes, recoveryCodeHashes } = newRecoveryCodes();
  return platform.transact(async (transaction) => {
    const { tx, audit, publish } = transaction;
    const member = await lockIfUnchanged(tx, ticket.staffId, ticket.digest);
    await tx
      .update(staff)
      .set({ sealedAuthenticator, lastCodeStep, recoveryCodeHashes })
      .where(eq(staff.id, member.id));
    await endStaffSignIns(tx, member.id);
    const replaced = member.sealedAuthenticator !== null;
    audit(member.email, 'staff.authenticator-set', member.email, { replaced, ip });
    if (replaced) mailSecurityNotice(transaction, member, 'Your authenticator app was replaced');
    publish('staff', 'site');
    return { ...(await openSession(transaction, member, 'authenticator', ip)), recoveryCodes };
  });
}
