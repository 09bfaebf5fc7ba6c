import { type Operation, type Role, roleMay } from './operations.ts';
import type { Notification, ReturnCode } from './return-codes.ts';
import { after, DAY } from './time.ts';

export const CERTIFICATE_LIFETIME = 720 * DAY;
export const REMEMBERED_PASSWORDS = 20;
const INITIAL_PASSWORD_LIFETIME = 60 * DAY;
const CHANGED_PASSWORD_LIFETIME = 90 * DAY;
const PASSWORD_WARNING = 14 * DAY;
export const TERMS_GRACE = 30 * DAY;
const WRONG_PASSWORDS_TO_LOCK = 4;

export interface Standing {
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

export function isLocked({ wrongPasswords }: Pick<Standing, 'wrongPasswords'>): boolean {
  return wrongPasswords >= WRONG_PASSWORDS_TO_LOCK;
}

export function certificateRefusal(
  certificate: { expiresAt: Date; replaced: boolean },
  now: Date,
): ReturnCode | undefined {
  if (certificate.replaced) return 'NMVS_FE_PKI_06';
  return now > certificate.expiresAt ? 'NMVS_FE_PKI_01' : undefined;
}

/** The login of a user who came with its own certificate, and its count of wrong passwords afterwards. */
export function logIn(user: Standing, passwordIsRight: boolean): { refusal?: ReturnCode; wrongPasswords: number } {
  if (isLocked(user)) return { refusal: 'NMVS_FE_AU_02', wrongPasswords: user.wrongPasswords };
  if (passwordIsRight) return { wrongPasswords: 0 };
  const wrongPasswords = user.wrongPasswords + 1;
  return { refusal: isLocked({ wrongPasswords }) ? 'NMVS_FE_AU_05' : 'NMVS_FE_AU_01', wrongPasswords };
}

/** What stops a user who has logged in. The operations that mend a cause stay open. */
export function operationRefusal(
  user: Standing,
  terms: Terms,
  operation: Operation,
  now: Date,
): ReturnCode | undefined {
  if (now > user.passwordExpiresAt && operation.form !== 'changePassword') return 'NMVS_FE_AU_11';
  if (termsAreOverdue(user, terms, now) && operation.service !== 'Support') return 'NMVS_FE_AU_23';
  return roleMay(user.role, operation) ? undefined : 'NMVS_FE_AU_03';
}

export function termsWait(user: Standing, terms: Terms): boolean {
  return user.acceptedTermsVersion < terms.termsVersion;
}

export function termsAreOverdue(user: Standing, terms: Terms, now: Date): boolean {
  return termsWait(user, terms) && now > after(terms.termsStartedAt, TERMS_GRACE);
}

export function notificationsFor(user: Standing, terms: Terms, now: Date): Notification[] {
  const notifications: Notification[] = [];
  const left = user.passwordExpiresAt.getTime() - now.getTime();
  if (left >= 0 && left <= PASSWORD_WARNING) notifications.push('NMVS_NOTIFY_AU_02');
  if (termsWait(user, terms)) notifications.push('NMVS_NOTIFY_PMS_01');
  return notifications;
}
