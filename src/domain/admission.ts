import { type Operation, type Role, roleAllows } from './operations.ts';
import type { Notification, ReturnCode } from './return-codes.ts';
import { after, DAY } from './time.ts';

export const CERTIFICATE_LIFETIME = 720 * DAY;
export const REMEMBERED_PASSWORDS = 20;
const INITIAL_PASSWORD_LIFETIME = 60 * DAY;
const CHANGED_PASSWORD_LIFETIME = 90 * DAY;
const PASSWORD_WARNING_PERIOD = 14 * DAY;
export const TERMS_GRACE_PERIOD = 30 * DAY;
const WRONG_PASSWORDS_TO_LOCK = 4;

export interface SandboxUserState {
  role: Role;
  wrongPasswords: number;
  passwordExpiresAt: Date;
  acceptedTermsVersion: number;
}

export interface Terms {
  termsVersion: number;
  termsStartedAt: Date;
}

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

/** Decides the login of a user who sent its own certificate. Also returns the new count of wrong passwords. */
export function logIn(
  user: SandboxUserState,
  passwordIsRight: boolean,
): { refusal?: ReturnCode; wrongPasswords: number } {
  if (isLocked(user)) return { refusal: 'NMVS_FE_AU_02', wrongPasswords: user.wrongPasswords };
  if (passwordIsRight) return { wrongPasswords: 0 };
  const wrongPasswords = user.wrongPasswords + 1;
  return { refusal: isLocked({ wrongPasswords }) ? 'NMVS_FE_AU_05' : 'NMVS_FE_AU_01', wrongPasswords };
}

/** Why a logged-in user may not call this operation. An operation that fixes the cause is still allowed. */
export function operationRefusal(
  user: SandboxUserState,
  terms: Terms,
  operation: Operation,
  now: Date,
): ReturnCode | undefined {
  if (now > user.passwordExpiresAt && operation.form !== 'changePassword') return 'NMVS_FE_AU_11';
  if (termsAreOverdue(user, terms, now) && operation.service !== 'Support') return 'NMVS_FE_AU_23';
  return roleAllows(user.role, operation) ? undefined : 'NMVS_FE_AU_03';
}

export function hasUnacceptedTerms(user: SandboxUserState, terms: Terms): boolean {
  return user.acceptedTermsVersion < terms.termsVersion;
}

export function termsAreOverdue(user: SandboxUserState, terms: Terms, now: Date): boolean {
  return hasUnacceptedTerms(user, terms) && now > after(terms.termsStartedAt, TERMS_GRACE_PERIOD);
}

export function notificationsFor(user: SandboxUserState, terms: Terms, now: Date): Notification[] {
  const notifications: Notification[] = [];
  const timeLeft = user.passwordExpiresAt.getTime() - now.getTime();
  if (timeLeft >= 0 && timeLeft <= PASSWORD_WARNING_PERIOD) notifications.push('NMVS_NOTIFY_AU_02');
  if (hasUnacceptedTerms(user, terms)) notifications.push('NMVS_NOTIFY_PMS_01');
  return notifications;
}
