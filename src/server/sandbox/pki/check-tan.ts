// The rules for fetching a certificate with a TAN, which the portal's page and G615 share.
// The caller needs no certificate, so guesses are limited by address and never lock the user.
// A locked user and an expired password are accepted: G445 needs a certificate first.
import type { Platform } from '../../platform/platform.ts';
import { findSandboxUserById, hasExpired, type SandboxUser } from '../users.ts';

/** Gives the user if the password is right. */
export async function logInWithoutCertificate(
  { db, clock, throttle }: Platform,
  { userId, password }: { userId: string; password: string },
  ip: string,
): Promise<SandboxUser | undefined> {
  const user = await findSandboxUserById(db, userId);
  const isOwner = await throttle.guess(`sandbox ${userId}`, user?.passwordHash, ip, password);
  return user && isOwner && !hasExpired(user, clock()) ? user : undefined;
}

/** Uses nothing up. Under the account's lock, the user's `tanHash` must still be the one that was checked. */
export async function isRightTan(
  { throttle }: Platform,
  { userId, tanHash }: SandboxUser,
  tan: string,
  ip: string,
): Promise<boolean> {
  return tanHash !== null && throttle.guess(`tan ${userId}`, tanHash, ip, tan.replace(/[\s-]/g, ''));
}
