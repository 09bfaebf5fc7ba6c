import { and, eq, gt, lt, ne, or, type SQL } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import { after, DAY, HOUR, latestValidEnd } from '../../../domain/time.ts';
import { newToken, sha256 } from '../../platform/crypto/secrets.ts';
import type { Db } from '../../platform/database/database.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Transaction } from '../../platform/transact.ts';
import { type LinkPurpose, mailedLinks } from './tables.ts';

type Link = typeof mailedLinks.$inferSelect;

const LIFETIMES: Record<LinkPurpose, number> = { confirm: 7 * DAY, reset: HOUR, 'change-email': DAY };
/** An expired confirmation link is kept, so that a late click can still report that the address is confirmed. */
const EXPIRED_CONFIRMATION_RETENTION = 30 * DAY;

export async function newLinkToken(
  { tx, now }: Transaction,
  purpose: LinkPurpose,
  userId: string,
  sentTo: string,
): Promise<string> {
  const { token, tokenHash } = newToken();
  await tx
    .insert(mailedLinks)
    .values({ tokenHash, purpose, userId, sentTo, expiresAt: after(now, LIFETIMES[purpose]) });
  return token;
}

export function invalidToken(): ApiError {
  return new ApiError(400, 'Invalid token', { reason: 'token_invalid' });
}

function isLink(purpose: LinkPurpose, token: string, now?: Date): SQL | undefined {
  return and(
    eq(mailedLinks.tokenHash, sha256(token)),
    eq(mailedLinks.purpose, purpose),
    now && gt(mailedLinks.expiresAt, now),
    now && lt(mailedLinks.expiresAt, latestValidEnd(now, LIFETIMES[purpose])),
  );
}

/** If `now` is not given, this also finds an expired link. */
export async function findLink(db: Db, purpose: LinkPurpose, token: string, now?: Date): Promise<Link> {
  const [link] = await db
    .select()
    .from(mailedLinks)
    .where(isLink(purpose, token, now));
  if (!link) throw invalidToken();
  return link;
}

/** If two requests use the same link at the same time, only one succeeds. */
export async function consumeLink({ tx, now }: Transaction, purpose: LinkPurpose, token: string): Promise<Link> {
  const [link] = await tx
    .delete(mailedLinks)
    .where(isLink(purpose, token, now))
    .returning();
  if (!link) throw invalidToken();
  return link;
}

/** After the password or address has changed, an older link must not be able to change them again. */
export async function invalidateLinks(tx: Db, userId: string): Promise<void> {
  await tx.delete(mailedLinks).where(and(eq(mailedLinks.userId, userId), ne(mailedLinks.purpose, 'confirm')));
}

export function sweepLinks({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  const { purpose, expiresAt } = mailedLinks;
  const isExpired = or(
    and(ne(purpose, 'confirm'), lt(expiresAt, clock())),
    lt(expiresAt, after(clock(), -EXPIRED_CONFIRMATION_RETENTION)),
  );
  return deleteInBatches(db, mailedLinks, isExpired, stopping);
}
