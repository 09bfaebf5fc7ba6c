import { readFile as readShipped } from 'node:fs/promises';
import { and, asc, eq, gt, sql } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import { type ArchiveFile, zipStream } from '../../platform/formats/zip-stream.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { shippedPath } from '../../platform/shipped/shipped-files.ts';
import { auditTrail } from '../../platform/tables.ts';
import { type Account, accountOfSupplier, toApplicant } from '../accounts/account.ts';
import { apiTokens, mailedLinks, sessions } from '../accounts/tables.ts';
import { ownedBy, submissionsOf } from '../baseline/baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { toCertificate } from '../certificates/certificates.ts';
import { certificates } from '../certificates/tables.ts';
import { registrations } from '../registration/tables.ts';
import { askedBy } from '../support/own-requests.ts';
import { supportRequests } from '../support/tables.ts';
import { telemetry } from '../telemetry/tables.ts';
import { describeSandboxAccess, logFiles, setFiles } from './export-sandbox.ts';
import { screenshotFiles } from './export-screenshots.ts';
import { jsonFile, jsonLines, pagesOf } from './json-files.ts';
import { ownAddresses } from './own-addresses.ts';

const ROWS_PER_QUERY = 1000;
/** The page is small, because each support request may have a call of up to 2 MiB attached. */
const REQUESTS_PER_QUERY = 5;

// Tables with a secret or a hash are read column by column, so that a new secret column is not exported by accident.
async function describeAccount(db: Db, account: Account): Promise<object> {
  const { user, supplier } = account;
  const { confirmedAt, newsletter, termsVersion, termsAcceptedAt, lastCountry, lastSignIn, createdAt } = user;
  return {
    supplierId: supplier.id,
    ...toApplicant(account),
    ...{ createdAt, confirmedAt, newsletter, termsVersion, termsAcceptedAt, lastCountry, lastSignIn },
    deactivatedAt: supplier.deactivatedAt,
    signIns: await db
      .select({ country: sessions.country, signedInAt: sessions.signedInAt, lastUsedAt: sessions.lastUsedAt })
      .from(sessions)
      .where(eq(sessions.userId, user.id)),
    apiTokens: await db
      .select({
        name: apiTokens.name,
        country: apiTokens.country,
        createdAt: apiTokens.createdAt,
        lastUsedAt: apiTokens.lastUsedAt,
      })
      .from(apiTokens)
      .where(eq(apiTokens.userId, user.id)),
    mailedLinks: await db
      .select({ purpose: mailedLinks.purpose, sentTo: mailedLinks.sentTo, expiresAt: mailedLinks.expiresAt })
      .from(mailedLinks)
      .where(eq(mailedLinks.userId, user.id)),
    ...(await describeSandboxAccess(db, supplier.id)),
  };
}

async function* baselineFiles(db: Db, rows: (typeof baselines.$inferSelect)[]): AsyncGenerator<ArchiveFile> {
  for (const baseline of rows) {
    const folder = `baselines/${baseline.id}`;
    const history = await submissionsOf(db, baseline.id);
    const described = history.map(({ upload: _upload, evidenceFileId: _file, ...submission }) => submission);
    yield jsonFile(`${folder}/baseline`, { ...baseline, submissions: described });
    for (const { number, evidenceFileId, upload, fileName, flagged } of history) {
      yield { name: `${folder}/${number}-evidence.json`, content: [await readFile(db, evidenceFileId)] };
      // A file that the malware scan flagged is left out, because it may only be downloaded after a warning.
      if (!upload || flagged) continue;
      const name = fileName.replace(/[^\p{L}\p{N}.]+/gu, '-').replace(/^[.-]+/, '');
      yield { name: `${folder}/${number}-upload-${name}`, content: [await readFile(db, upload.fileId)] };
    }
  }
}

async function* auditPages(db: Db, { user }: Account, subjects: string[]): AsyncGenerator<object[]> {
  const addresses = await ownAddresses(db, user);
  const isAbout = sql`${auditTrail.subject} = any(${sql.param(subjects)}::text[])`;
  const pages = pagesOf<typeof auditTrail.$inferSelect>((last) =>
    db
      .select()
      .from(auditTrail)
      .where(and(isAbout, gt(auditTrail.id, last?.id ?? 0)))
      .orderBy(asc(auditTrail.id))
      .limit(ROWS_PER_QUERY),
  );
  const isStaff = (actor: string): boolean => actor.includes('@') && !addresses.includes(actor);
  for await (const page of pages)
    yield page.map(({ at, actor, action, subject, details }) => ({
      ...{ at, action, subject, details },
      actor: isStaff(actor) ? 'staff' : actor,
    }));
}

async function* accountFiles(db: Db, account: Account, withLog: boolean): AsyncGenerator<ArchiveFile> {
  const supplierId = account.supplier.id;
  yield { name: 'README.md', content: [await readShipped(shippedPath('content/export-readme.md'))] };
  yield jsonFile('account', await describeAccount(db, account));

  const applied = await db.select().from(registrations).where(eq(registrations.supplierId, supplierId));
  yield jsonFile(
    'registrations',
    applied.map(({ number: _order, decisions, ...registration }) => ({
      ...registration,
      decisions: decisions.map(({ decidedBy: _reviewer, ...decision }) => decision),
    })),
  );
  const issued = await db.select().from(certificates).where(eq(certificates.supplierId, supplierId));
  yield jsonFile(
    'certificates',
    issued.map((row) => ({ ...toCertificate(row), listed: row.listed })),
  );
  const tested = await db.select().from(baselines).where(ownedBy({ supplierId }));
  yield* baselineFiles(db, tested);
  yield* screenshotFiles(db, supplierId);

  const asked = await db.select({ id: supportRequests.reference }).from(supportRequests).where(askedBy(account.user));
  yield* jsonLines(
    'support-requests',
    pagesOf<typeof supportRequests.$inferSelect>((last) =>
      db
        .select()
        .from(supportRequests)
        .where(and(askedBy(account.user), gt(supportRequests.number, last?.number ?? 0)))
        .orderBy(asc(supportRequests.number))
        .limit(REQUESTS_PER_QUERY),
    ),
  );
  const subjects = [account.supplier, ...applied, ...issued, ...tested, ...asked].map(({ id }) => id);
  yield* jsonLines('audit-trail', auditPages(db, account, subjects));
  yield* jsonLines(
    'usage',
    pagesOf<typeof telemetry.$inferSelect>((last) =>
      db
        .select()
        .from(telemetry)
        .where(and(eq(telemetry.supplierId, supplierId), gt(telemetry.id, last?.id ?? 0)))
        .orderBy(asc(telemetry.id))
        .limit(ROWS_PER_QUERY),
    ),
  );
  yield* setFiles(db, supplierId);
  if (withLog) yield* logFiles(db, supplierId);
  // This aborts the download if the account was deleted in the meantime, because the lists above may then be
  // incomplete.
  await accountOfSupplier(db, supplierId);
}

export async function exportAccount(
  { clock, db, throttle, transact }: Platform,
  actor: string,
  supplierId: string,
  withLog: boolean,
): Promise<FileAnswer> {
  const now = clock();
  const account = await accountOfSupplier(db, supplierId);
  await throttle.hit('exports', supplierId);
  await transact(async ({ audit }) => audit(actor, 'supplier.exported', supplierId, { withLog }));
  return {
    name: `nmvs-portal-export-${now.toISOString().slice(0, 10)}.zip`,
    type: 'application/zip',
    content: zipStream(accountFiles(db, account, withLog), now),
  };
}
