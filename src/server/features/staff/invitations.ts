import { and, eq, gt, lt } from 'drizzle-orm';
import type { StaffMember } from '../../../contract/staff.ts';
import { DAY, latestValidEnd } from '../../../domain/time.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { sendMailJob } from '../../platform/mail/mail.ts';
import type { Transaction } from '../../platform/transact.ts';
import { invalidToken } from '../accounts/mailed-links.ts';
import { staff } from './tables.ts';

export const INVITATION_LIFETIME = 3 * DAY;

export interface Invitation {
  id: string;
  email: string;
  token: string;
}

export function hasExpiredInvitation({ invited, disabled, invitationExpiresAt: end }: StaffMember, now: Date): boolean {
  return invited && !disabled && !(end && now < end && end < latestValidEnd(now, INVITATION_LIFETIME));
}

export function invitationUrl(publicUrl: string, { token }: Invitation): string {
  return `${publicUrl}/console/set-password?t=${token}`;
}

export function mailInvitation({ enqueue }: Transaction, publicUrl: string, invitation: Invitation): void {
  enqueue(sendMailJob, {
    to: invitation.email,
    subject: 'Your account for the reviewers’ console',
    blocks: [
      'An administrator has given you access to the console. Use this link to choose your password. The link is valid for 3 days, and you can use it once.',
      { button: 'Choose a password', url: invitationUrl(publicUrl, invitation) },
    ],
  });
}

export async function acceptInvitation(
  { tx, now, audit, publish }: Transaction,
  token: string,
  passwordHash: string,
): Promise<{ email: string }> {
  const isOpen = and(
    eq(staff.invitationHash, sha256(token)),
    gt(staff.invitationExpiresAt, now),
    lt(staff.invitationExpiresAt, latestValidEnd(now, INVITATION_LIFETIME)),
  );
  const [member] = await tx
    .update(staff)
    .set({ passwordHash, invitationHash: null, invitationExpiresAt: null })
    .where(isOpen)
    .returning();
  if (!member) throw invalidToken();
  audit(member.email, 'staff.password-set', member.email);
  publish('staff', 'site');
  return { email: member.email };
}
