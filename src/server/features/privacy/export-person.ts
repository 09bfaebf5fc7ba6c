import { and, eq, inArray, or, sql } from 'drizzle-orm';
import { isoDay } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { type ArchiveFile, zipStream } from '../../platform/formats/zip-stream.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import type { Account } from '../accounts/account.ts';
import { isAbout, subjectsOf } from '../activity/company-entries.ts';
import { baselines, submissions } from '../baseline/tables.ts';
import { askedAsGuest } from '../support/own-requests.ts';
import { supportRequests } from '../support/tables.ts';
import { commentPages } from './export-conversations.ts';
import { auditPages, describePerson, requestFiles } from './export-records.ts';
import { jsonFile, jsonLines } from './json-files.ts';
import { addressesInRecords } from './own-addresses.ts';

async function* personFiles(db: Db, { user, supplier }: Account): AsyncGenerator<ArchiveFile> {
  const addresses = await addressesInRecords(db, user);
  const { productName, productVersion, country } = baselines;
  const submitted = await db
    .select({
      productName,
      productVersion,
      country,
      submittedAt: submissions.submittedAt,
      name: submissions.submittedBy,
    })
    .from(submissions)
    .innerJoin(baselines, eq(baselines.id, submissions.baselineId))
    .where(and(eq(baselines.supplierId, supplier.id), eq(submissions.submitterId, user.id)));
  yield jsonFile('person', {
    companyName: supplier.companyName,
    ...(await describePerson(db, user)),
    submissions: submitted,
  });
  const namesPerson = or(
    inArray(auditTrail.actor, addresses),
    inArray(sql`${auditTrail.details} ->> 'email'`, addresses),
  );
  yield* jsonLines('audit-trail', auditPages(db, and(isAbout(await subjectsOf(db, supplier.id)), namesPerson)));
  const forCompany = and(
    eq(supportRequests.supplierId, supplier.id),
    or(
      inArray(sql`${supportRequests.form} ->> 'email'`, addresses),
      sql`${supportRequests.replies} @> jsonb_build_array(jsonb_build_object('userId', ${user.id}::text))`,
    ),
  );
  yield* requestFiles(db, or(forCompany, askedAsGuest(user)));
  yield* jsonLines('comments', commentPages(db, supplier.id, user.id));
}

export async function exportPerson({ clock, db, throttle, transact }: Platform, account: Account): Promise<FileAnswer> {
  const { id, email, supplierId } = account.user;
  const now = clock();
  await throttle.hit('exports', id);
  await transact(async ({ audit }) => audit(email, 'person.exported', supplierId));
  return {
    name: `nmvs-portal-my-data-${isoDay(now)}.zip`,
    type: 'application/zip',
    content: zipStream(personFiles(db, account), now),
  };
}
