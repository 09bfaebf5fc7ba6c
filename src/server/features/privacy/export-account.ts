import { readFile as readShipped } from 'node:fs/promises';
import { and, asc, eq, gt, inArray, notInArray, or } from 'drizzle-orm';
import { isoDay } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import { type ArchiveFile, zipStream } from '../../platform/formats/zip-stream.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { shippedPath } from '../../platform/shipped/shipped-files.ts';
import { auditTrail } from '../../platform/tables.ts';
import { type Account, accountOfContact, peopleOf, toApplicant, toPerson } from '../accounts/account.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { isAbout, subjectsOf } from '../activity/company-entries.ts';
import { ownedBy, submissionsOf } from '../baseline/baseline.ts';
import { baselines } from '../baseline/tables.ts';
import { toCertificate } from '../certificates/certificates.ts';
import { certificates } from '../certificates/tables.ts';
import { companyChanges, registrations } from '../registration/tables.ts';
import { noticesOf } from '../service-notices/receipts.ts';
import { remindersOf } from '../suppliers/reminders.ts';
import { askedBy } from '../support/own-requests.ts';
import { supportRequests } from '../support/tables.ts';
import { invitationsOf } from '../team/invitations.ts';
import { telemetry } from '../telemetry/tables.ts';
import { commentPages } from './export-conversations.ts';
import { auditPages, describePerson, ROWS_PER_QUERY, requestFiles, safeFileName } from './export-records.ts';
import { describeSandboxAccess, describeTotals, logFiles, setFiles } from './export-sandbox.ts';
import { screenshotFiles } from './export-screenshots.ts';
import { jsonFile, jsonLines, pagesOf } from './json-files.ts';
import { addressesInRecords } from './own-addresses.ts';

/** These entries of the audit trail are about a person's own account, and not about the company. */
const PRIVATE_ACTIONS = [
  'password.changed',
  'sign-ins.ended',
  'second-factor.recovery-code-used',
  'second-factor.recovery-codes-renewed',
  'person.exported',
];

/** These would tell the company what the staff have said among themselves. */
const STAFF_ACTIONS = ['review.noted', 'review.assigned'];

/** Of the colleagues, this has only what the team's page shows. Each of them can export the rest. */
async function describeAccount(db: Db, account: Account): Promise<object> {
  const { id, deactivatedAt, requiresSecondFactor } = account.supplier;
  return {
    supplierId: id,
    ...toApplicant(account),
    ...(await describePerson(db, account.user)),
    ...{ deactivatedAt, requiresSecondFactor },
    people: (await peopleOf(db, id)).map((person) => {
      const { role, isContact, createdAt, lastSignIn } = person;
      return { ...toPerson(person), role, isContact, createdAt, lastSignIn };
    }),
    invitations: (await invitationsOf(db, id)).map(({ email, role, expiresAt }) => ({ email, role, expiresAt })),
    changes: await db.select().from(companyChanges).where(eq(companyChanges.supplierId, id)),
    ...(await describeSandboxAccess(db, id)),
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
      yield {
        name: `${folder}/${number}-upload-${safeFileName(fileName)}`,
        content: [await readFile(db, upload.fileId)],
      };
    }
  }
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
  yield* jsonLines('comments', commentPages(db, supplierId));
  yield jsonFile('notices', {
    serviceNotices: await noticesOf(db, supplierId),
    reminders: await remindersOf(
      db,
      applied.map(({ id }) => id),
    ),
  });

  const isOwnRequest = askedBy(supplierId, [account.user]);
  yield* requestFiles(db, isOwnRequest);
  const asked = await db.select({ reference: supportRequests.reference }).from(supportRequests).where(isOwnRequest);
  const subjects = [...(await subjectsOf(db, supplierId)), ...asked.map(({ reference }) => reference)];
  const isShared = or(
    notInArray(auditTrail.action, PRIVATE_ACTIONS),
    inArray(auditTrail.actor, await addressesInRecords(db, account.user)),
  );
  yield* jsonLines(
    'audit-trail',
    auditPages(db, and(isAbout(subjects), isShared, notInArray(auditTrail.action, STAFF_ACTIONS))),
  );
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
  yield jsonFile('sandbox/totals', await describeTotals(db, supplierId));
  yield* setFiles(db, supplierId);
  if (withLog) yield* logFiles(db, supplierId);
  // This aborts the download if the account was deleted in the meantime, because the lists above may then be
  // incomplete.
  await accountOfContact(db, supplierId);
}

/** `account` is that of the owner who asks, or of the contact person. */
export async function exportAccount(
  { clock, db, throttle, transact }: Platform,
  actor: string,
  account: Account,
  withLog: boolean,
): Promise<FileAnswer> {
  const now = clock();
  const supplierId = account.supplier.id;
  await throttle.hit('exports', supplierId);
  await transact(async (t) => recordActivity(t, { email: actor, supplierId }, 'supplier.exported', { withLog }));
  return {
    name: `nmvs-portal-export-${isoDay(now)}.zip`,
    type: 'application/zip',
    content: zipStream(accountFiles(db, account, withLog), now),
  };
}
