// Conditions are read from the real state of users, certificates and packs. So G445, G483 or a new certificate also ends one.
import { isDeepStrictEqual } from 'node:util';
import { and, asc, eq, inArray, isNotNull, or, type SQL, sql } from 'drizzle-orm';
import type { ActiveConditions } from '../../../contract/conditions.ts';
import { found } from '../../../contract/errors.ts';
import { hasUnacceptedTerms, termsAreOverdue } from '../../../domain/admission.ts';
import type { Db } from '../../platform/database/database.ts';
import { batches, clientCertificates, packs, sandboxAccounts, sandboxUsers } from '../tables.ts';
import { findFirstUser, findOwnUser, isUserOf, type SandboxUser } from '../users.ts';
import type { ConditionHolder } from './scope.ts';

type CredentialConditions = Pick<
  ActiveConditions,
  'password' | 'terms' | 'certificateExpired' | 'certificateRenewable'
>;

const NONE: ActiveConditions = {
  fault: null,
  bulkDelayMs: null,
  password: null,
  certificateExpired: false,
  terms: null,
  agedPacks: [],
  recalledBatches: [],
};

const isAnyOf = (values: string[]): SQL => sql`any(${sql.param(values)}::text[])`;

export function isAged(accountId: string, serials: string[]): SQL | undefined {
  return and(
    eq(packs.accountId, accountId),
    eq(packs.serialNumber, isAnyOf(serials)),
    sql`${packs.decommissioning} ->> 'realAt' is not null`,
  );
}

/** The conditions of an account and of some of its users. The number of queries does not grow with the users. */
async function readConditions(db: Db, accountId: string, users: SandboxUser[], now: Date) {
  const [row] = await db.select().from(sandboxAccounts).where(eq(sandboxAccounts.id, accountId));
  const account = found(row, 'Account');
  const serials = [account, ...users].flatMap(({ agedSerials }) => agedSerials);
  const aged = await db.select().from(packs).where(isAged(accountId, serials));
  const changedBy = new Map(aged.map((pack) => [pack.serialNumber, pack.decommissioning?.userId]));
  const isStillAged = (serial: string, { userId }: ConditionHolder): boolean =>
    userId ? changedBy.get(serial) === userId : changedBy.has(serial);
  const isRecalledForUser = eq(batches.batchId, isAnyOf(users.flatMap((user) => user.recalledBatches)));
  const recalled = await db
    .select()
    .from(batches)
    .where(and(eq(batches.accountId, accountId), or(eq(batches.recalledOnRequest, true), isRecalledForUser)));
  const existingBatches = new Set(recalled.map(({ batchId }) => batchId));
  const { userId, replaced, realExpiresAt } = clientCertificates;
  const userIds = users.map((user) => user.userId);
  const movedCertificates = await db
    .select()
    .from(clientCertificates)
    .where(and(inArray(userId, userIds), eq(replaced, false), isNotNull(realExpiresAt)));

  const heldBy = (holder: ConditionHolder): ActiveConditions => ({
    ...NONE,
    fault: holder.fault,
    bulkDelayMs: holder.bulkDelayMs,
    ...(holder.hubFailure && { hubFailure: holder.hubFailure }),
    agedPacks: holder.agedSerials.filter((serial) => isStillAged(serial, holder)),
  });

  function credentialsOf(user: SandboxUser): CredentialConditions {
    const certificate = movedCertificates.find((moved) => moved.userId === user.userId);
    return {
      password: user.realPasswordExpiresAt && {
        stage: now > user.passwordExpiresAt ? 'EXPIRED' : 'LAST_DAYS',
        expiresAt: user.passwordExpiresAt,
      },
      terms: hasUnacceptedTerms(user)
        ? { stage: termsAreOverdue(user, now) ? 'OVERDUE' : 'WAITING', version: user.termsVersion }
        : null,
      certificateExpired: certificate !== undefined && now > certificate.expiresAt,
      ...(certificate && now <= certificate.expiresAt && { certificateRenewable: true }),
    };
  }

  return {
    company: {
      ...heldBy(account),
      recalledBatches: recalled.filter((batch) => batch.recalledOnRequest).map(({ batchId }) => batchId),
    },
    credentialsOf,
    ownOf: (user: SandboxUser): ActiveConditions => ({
      ...heldBy(user),
      ...credentialsOf(user),
      recalledBatches: user.recalledBatches.filter((batchId) => existingBatches.has(batchId)),
    }),
  };
}

/** One user's own conditions. Without a user: those of the account, and the credentials of its first user. */
export async function activeConditions(
  db: Db,
  accountId: string,
  userId: string | undefined,
  now: Date,
): Promise<ActiveConditions> {
  const user = await (userId ? findOwnUser(db, accountId, userId, now) : findFirstUser(db, accountId));
  if (!user) return NONE;
  const { company, credentialsOf, ownOf } = await readConditions(db, accountId, [user], now);
  return userId ? ownOf(user) : { ...company, ...credentialsOf(user) };
}

export async function allConditions(
  db: Db,
  accountId: string,
  now: Date,
): Promise<{ company: ActiveConditions; users: { userId: string; name: string; conditions: ActiveConditions }[] }> {
  const { createdAt, userId } = sandboxUsers;
  const users = await db.select().from(sandboxUsers).where(isUserOf(accountId, now)).orderBy(asc(createdAt), userId);
  const { company, ownOf } = await readConditions(db, accountId, users, now);
  const ofUsers = users.map((user) => ({ userId: user.userId, name: user.name, conditions: ownOf(user) }));
  return { company, users: ofUsers.filter(({ conditions }) => !isDeepStrictEqual(conditions, NONE)) };
}
