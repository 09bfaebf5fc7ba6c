import { and, asc, between, eq, gt, lte, not, sql } from 'drizzle-orm';
import { publicPlans } from '../../../domain/checks/all-checks.ts';
import type { Db } from '../../platform/database/database.ts';
import type { ArchiveFile } from '../../platform/formats/zip-stream.ts';
import type { LoggedCall } from '../../sandbox/log/page-calls.ts';
import { withDiagnoses } from '../../sandbox/log/read-diagnoses.ts';
import { toResults } from '../../sandbox/log/read-log.ts';
import { BODY_BYTES } from '../../sandbox/log/stored-bodies.ts';
import { setWasDeleted } from '../../sandbox/packs/read-packs.ts';
import {
  batches,
  callBodies,
  callItems,
  calls,
  clientCertificates,
  dailyFailures,
  packSets,
  packs,
  sandboxAccounts,
  sandboxUsers,
} from '../../sandbox/tables.ts';
import { jsonLines, pagesOf } from './json-files.ts';

const ROWS_PER_QUERY = 1000;
const CALLS_PER_QUERY = 200;
const BODY_BYTES_PER_QUERY = 2 * 1024 * 1024;

export async function describeSandboxAccess(db: Db, accountId: string): Promise<object> {
  const { userId, name, role, passwordExpiresAt, wrongPasswords, acceptedTermsVersion, createdAt } = sandboxUsers;
  const { fingerprint, expiresAt, replaced } = clientCertificates;
  const isOwn = eq(sandboxUsers.accountId, accountId);
  return {
    sandboxUsers: await db
      .select({
        userId,
        name,
        role,
        passwordExpiresAt,
        wrongPasswords,
        acceptedTermsVersion,
        createdAt,
        expiresAt: sandboxUsers.expiresAt,
      })
      .from(sandboxUsers)
      .where(isOwn),
    clientCertificates: await db
      .select({ userId, fingerprint, expiresAt, replaced })
      .from(clientCertificates)
      .innerJoin(sandboxUsers, eq(userId, clientCertificates.userId))
      .where(isOwn),
  };
}

/** What reviewers are shown of the calls. */
export async function describeTotals(db: Db, accountId: string): Promise<object> {
  const { firstCallAt, lastCallAt, versionsInUse } = sandboxAccounts;
  const { day, kind, name, count } = dailyFailures;
  const [usage] = await db
    .select({ firstCallAt, lastCallAt, versionsInUse })
    .from(sandboxAccounts)
    .where(eq(sandboxAccounts.id, accountId));
  const failures = await db
    .select({ day, kind, name, count })
    .from(dailyFailures)
    .where(eq(dailyFailures.accountId, accountId))
    .orderBy(day, kind, name);
  return { ...usage, failures };
}

async function* setPages(db: Db, accountId: string, sets: { id: string }[]): AsyncGenerator<object[]> {
  for (const { id } of sets) {
    const ofSet = await db
      .select()
      .from(batches)
      .where(and(eq(batches.accountId, accountId), eq(batches.setId, id), not(batches.secret)));
    // The set is checked after its batches are read, because deleting a set removes its batches immediately.
    const rows = await db.select().from(packSets).where(eq(packSets.id, id));
    if (rows[0]?.stage !== 'READY') throw setWasDeleted();
    yield rows.map(({ accountId: _owner, stage: _stage, ...set }) => ({
      ...set,
      checks: set.checks && publicPlans(set.checks),
      answersReport: set.checks?.ANSWERS?.report?.reports,
      batches: ofSet.map(({ accountId: _account, setId: _set, ...batch }) => batch),
    }));
  }
}

/** Of a secret pack, the export holds only the label. */
function exportedPack({ accountId: _owner, ...pack }: typeof packs.$inferSelect): object {
  const { serialNumber, setId, position, productCode, batchId, expiryDate, check, secret } = pack;
  return secret ? { serialNumber, setId, position, productCode, batchId, expiryDate, check, secret } : pack;
}

async function* packPages(db: Db, sets: { id: string; totalPacks: number }[]): AsyncGenerator<object[]> {
  for (const { id, totalPacks } of sets) {
    for (let first = 0; first < totalPacks; first += ROWS_PER_QUERY) {
      const rows = await db
        .select()
        .from(packs)
        .where(and(eq(packs.setId, id), between(packs.position, first, first + ROWS_PER_QUERY - 1)))
        .orderBy(asc(packs.position));
      if (rows.length < Math.min(ROWS_PER_QUERY, totalPacks - first)) throw setWasDeleted();
      yield rows.map(exportedPack);
    }
  }
}

export async function* setFiles(db: Db, accountId: string): AsyncGenerator<ArchiveFile> {
  const sets = await db
    .select({ id: packSets.id, totalPacks: packSets.totalPacks })
    .from(packSets)
    .where(and(eq(packSets.accountId, accountId), eq(packSets.stage, 'READY')))
    .orderBy(asc(packSets.createdAt));
  yield* jsonLines('sandbox/sets', setPages(db, accountId, sets));
  yield* jsonLines('sandbox/packs', packPages(db, sets));
}

/** Returns the next page of calls. The page is shorter if their bodies are large. */
async function nextCalls(db: Db, accountId: string, after: number, end: number): Promise<LoggedCall[]> {
  const bytes = sql<number>`coalesce((select ${BODY_BYTES} from ${callBodies} as body
    where body.account_id = ${accountId} and body.number = calls.number), 0)`;
  const rows = await db
    .select({ call: calls, bytes })
    .from(calls)
    .where(and(eq(calls.accountId, accountId), gt(calls.number, after), lte(calls.number, end)))
    .orderBy(asc(calls.number))
    .limit(CALLS_PER_QUERY);
  const page: LoggedCall[] = [];
  let total = 0;
  for (const row of rows) {
    if (total < BODY_BYTES_PER_QUERY) page.push(row.call);
    total += row.bytes;
  }
  return page;
}

async function* callPages(db: Db, accountId: string, end: number): AsyncGenerator<object[]> {
  for await (const page of pagesOf<LoggedCall>((last) => nextCalls(db, accountId, last?.number ?? 0, end))) {
    const results = await toResults(db, accountId, page, true);
    yield page.map(({ number, sentPacks }, index) => ({
      number,
      ...results[index],
      sentPacks: sentPacks ?? undefined,
    }));
  }
}

async function* itemPages(db: Db, accountId: string, end: number): AsyncGenerator<object[]> {
  const { number, position } = callItems;
  const pages = pagesOf<typeof callItems.$inferSelect>((last) =>
    db
      .select()
      .from(callItems)
      .where(
        and(
          eq(callItems.accountId, accountId),
          sql`(${callItems.accountId}, ${number}, ${position}) > (${accountId}, ${last?.number ?? 0}, ${last?.position ?? 0})`,
          lte(number, end),
        ),
      )
      .orderBy(asc(number), asc(position))
      .limit(ROWS_PER_QUERY),
  );
  for await (const page of pages)
    yield (await withDiagnoses(db, accountId, page)).map(({ accountId: _owner, ...item }) => item);
}

/** Exports only the calls that exist at the start. Otherwise the export would never finish during a load test. */
export async function* logFiles(db: Db, accountId: string): AsyncGenerator<ArchiveFile> {
  const [account] = await db.select().from(sandboxAccounts).where(eq(sandboxAccounts.id, accountId));
  const end = account?.lastCallNumber ?? 0;
  yield* jsonLines('sandbox/calls', callPages(db, accountId, end));
  yield* jsonLines('sandbox/call-items', itemPages(db, accountId, end));
}
