import { type Operation, type Role, roleAllows } from './operations.ts';
import type { Notification, ReturnCode } from './return-codes.ts';
import { after, DAY, MINUTE } from './time.ts';

export const CERTIFICATE_LIFETIME = 720 * DAY;
const RENEWAL_PERIOD = 60 * DAY;
export const REMEMBERED_PASSWORDS = 20;
const INITIAL_PASSWORD_LIFETIME = 60 * DAY;
const CHANGED_PASSWORD_LIFETIME = 90 * DAY;
const PASSWORD_WARNING_PERIOD = 14 * DAY;
export const TERMS_GRACE_PERIOD = 30 * DAY;
const WRONG_PASSWORDS_TO_LOCK = 4;
const PASSWORD_CHANGE_GRACE = MINUTE;

export interface Terms {
  termsVersion: number;
  termsStartedAt: Date;
}

export interface SandboxUserState extends Terms {
  role: Role;
  wrongPasswords: number;
  passwordExpiresAt: Date;
  /** The time of the last G445. */
  passwordChangedAt: Date | null;
  acceptedTermsVersion: number;
}

/** `previous` is the one that the last change replaced. */
export type GivenPassword = 'right' | 'previous' | 'wrong';

export function passwordExpiry(kind: 'initial' | 'changed', now: Date): Date {
  return after(now, kind === 'initial' ? INITIAL_PASSWORD_LIFETIME : CHANGED_PASSWORD_LIFETIME);
}

export function isLocked({ wrongPasswords }: Pick<SandboxUserState, 'wrongPasswords'>): boolean {
  return wrongPasswords >= WRONG_PASSWORDS_TO_LOCK;
}

export function certificateRefusal(
  certificate: { expiresAt: Date; replaced: boolean },
  now: Date,
): ReturnCode | undefined {
  if (certificate.replaced) return 'NMVS_FE_PKI_06';
  return now > certificate.expiresAt ? 'NMVS_FE_PKI_01' : undefined;
}

/** While a successor waits for its first use, its reply may have been lost, so the renewal can be repeated. */
export function isRenewable(
  presented: { expiresAt: Date; awaitsFirstUse: boolean },
  allValid: { awaitsFirstUse: boolean }[],
  now: Date,
): boolean {
  if (after(now, RENEWAL_PERIOD) >= presented.expiresAt) return true;
  return !presented.awaitsFirstUse && allValid.some(({ awaitsFirstUse }) => awaitsFirstUse);
}

/** On both sides of the change, because the clocks of two instances may differ. */
function hasJustChangedPassword({ passwordChangedAt }: SandboxUserState, now: Date): boolean {
  return passwordChangedAt !== null && Math.abs(now.getTime() - passwordChangedAt.getTime()) <= PASSWORD_CHANGE_GRACE;
}

/** Decides the login of a user who sent its own certificate. Also returns the new count of wrong passwords. */
export function logIn(
  user: SandboxUserState,
  password: GivenPassword,
  now: Date,
): { refusal?: ReturnCode; wrongPasswords: number } {
  if (isLocked(user)) return { refusal: 'NMVS_FE_AU_02', wrongPasswords: user.wrongPasswords };
  if (password === 'right') return { wrongPasswords: 0 };
  // Calls that were under way during G445 must not lock the user.
  if (password === 'previous' && hasJustChangedPassword(user, now))
    return { refusal: 'NMVS_FE_AU_01', wrongPasswords: user.wrongPasswords };
  const wrongPasswords = user.wrongPasswords + 1;
  return { refusal: isLocked({ wrongPasswords }) ? 'NMVS_FE_AU_05' : 'NMVS_FE_AU_01', wrongPasswords };
}

/** Why a logged-in user may not call this operation. An operation that fixes the cause is still allowed. */
export function operationRefusal(user: SandboxUserState, operation: Operation, now: Date): ReturnCode | undefined {
  if (now > user.passwordExpiresAt && operation.form !== 'changePassword') return 'NMVS_FE_AU_11';
  if (termsAreOverdue(user, now) && operation.service !== 'Support') return 'NMVS_FE_AU_23';
  return roleAllows(user.role, operation) ? undefined : 'NMVS_FE_AU_03';
}

export function hasUnacceptedTerms(user: SandboxUserState): boolean {
  return user.acceptedTermsVersion < user.termsVersion;
}

export function termsAreOverdue(user: SandboxUserState, now: Date): boolean {
  return hasUnacceptedTerms(user) && now > after(user.termsStartedAt, TERMS_GRACE_PERIOD);
}

export function notificationsFor(user: SandboxUserState, now: Date): Notification[] {
  const notifications: Notification[] = [];
  const timeLeft = user.passwordExpiresAt.getTime() - now.getTime();
  if (timeLeft >= 0 && timeLeft <= PASSWORD_WARNING_PERIOD) notifications.push('NMVS_NOTIFY_AU_02');
  if (hasUnacceptedTerms(user)) notifications.push('NMVS_NOTIFY_PMS_01');
  return notifications;
}
