import { eq } from 'drizzle-orm';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { type CreatedSandboxUser, type NewSandboxUser, SANDBOX_USER_LIMITS } from '../../../contract/sandbox-users.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { after, DAY, MINUTE } from '../../../domain/time.ts';
import { type Db, only } from '../../platform/database/database.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockAccount } from '../../sandbox/account.ts';
import { prepareCertificate, storeCertificate } from '../../sandbox/pki/issue-certificate.ts';
import { sandboxUsers } from '../../sandbox/tables.ts';
import { describeUsers, insertUser, isUserOf, newInitialPassword, newUserId } from '../../sandbox/users.ts';
import { recordActivity } from '../accounts/record-activity.ts';

function lifetimeInMinutes({ isApiToken }: SupplierCaller, wanted: number | undefined): number | undefined {
  if (!isApiToken) return wanted;
  const longest = SANDBOX_USER_LIMITS.tokenTtlMinutes;
  if (wanted === undefined || wanted <= longest) return wanted ?? longest;
  throw invalidInput({
    ttlMinutes: `A user made with an API token lasts at most ${formatCount(longest)} minutes (one day). Create a lasting user on the Sandbox page.`,
  });
}

async function assertRoomForUser(db: Db, accountId: string, now: Date): Promise<void> {
  const count = await db.$count(sandboxUsers, isUserOf(accountId, now));
  if (count === 0)
    throw new ApiError(409, 'You have no sandbox account yet. First request your sandbox username in your profile.');
  if (count >= SANDBOX_USER_LIMITS.users)
    throw new ApiError(
      409,
      `You have reached the limit of ${SANDBOX_USER_LIMITS.users} sandbox users. Delete one on the Sandbox page, or wait until one expires.`,
    );
}

/** Makes a further user together with its certificate, so that it needs no e-mail and no TAN. */
export async function createUser(
  platform: Platform,
  caller: SupplierCaller,
  wanted: NewSandboxUser,
): Promise<CreatedSandboxUser> {
  const { db, clock, config, throttle, transact } = platform;
  const accountId = caller.supplierId;
  const { name, role = 'ALL', ttlMinutes, certificateDays } = wanted;
  const minutes = lifetimeInMinutes(caller, ttlMinutes);
  // This first check only saves the slow work. The one under the lock decides.
  await assertRoomForUser(db, accountId, clock());
  await throttle.hit('sandboxUsers', accountId);
  const userId = newUserId();
  const [password, certificate] = await Promise.all([
    newInitialPassword(),
    prepareCertificate(platform, userId, certificateDays && certificateDays * DAY),
  ]);

  const user = await transact(async (transaction) => {
    const { tx, now } = transaction;
    await lockAccount(tx, accountId);
    await assertRoomForUser(tx, accountId, now);
    const expiresAt = minutes ? after(now, minutes * MINUTE) : null;
    if (!(await insertUser(transaction, { userId, accountId, name, role, expiresAt, passwordHash: password.hash })))
      return undefined;
    recordActivity(transaction, caller, 'sandbox-user.created', { userId });
    await storeCertificate(transaction, accountId, certificate);
    return only(await describeUsers(tx, eq(sandboxUsers.userId, userId)));
  });
  // The random ID was taken, and the certificate names it.
  if (!user) return createUser(platform, caller, wanted);
  return { ...user, url: config.sandboxUrl, password: password.plain, ...certificate.bundle };
}
