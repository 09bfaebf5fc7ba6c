// The parts that the company's export and a person's export share.
import { and, asc, eq, gt, type SQL } from 'drizzle-orm';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { ArchiveFile } from '../../platform/formats/zip-stream.ts';
import { auditTrail } from '../../platform/tables.ts';
import { toPerson, type User } from '../accounts/account.ts';
import { apiTokens, mailedLinks, sessions } from '../accounts/tables.ts';
import { addressesOfStaff } from '../staff/former-addresses.ts';
import { type SupportRequest, supportRequests } from '../support/tables.ts';
import { jsonLines, pagesOf } from './json-files.ts';

export const ROWS_PER_QUERY = 1000;
/** The page is small, because each support request may have a call of up to 2 MiB attached. */
const REQUESTS_PER_QUERY = 5;

// Tables with a secret or a hash are read column by column, so that a new secret column is not exported by accident.
export async function describePerson(db: Db, user: User): Promise<object> {
  const {
    role,
    isContact,
    confirmedAt,
    newsletter,
    termsVersion,
    termsAcceptedAt,
    lastCountry,
    lastSignIn,
    createdAt,
  } = user;
  return {
    ...toPerson(user),
    ...{ role, isContact, hasAuthenticator: user.sealedAuthenticator !== null },
    ...{ createdAt, confirmedAt, newsletter, termsVersion, termsAcceptedAt, lastCountry, lastSignIn },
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
  };
}

export async function* auditPages(db: Db, matches: SQL | undefined): AsyncGenerator<object[]> {
  const pages = pagesOf<typeof auditTrail.$inferSelect>((last) =>
    db
      .select()
      .from(auditTrail)
      .where(and(matches, gt(auditTrail.id, last?.id ?? 0)))
      .orderBy(asc(auditTrail.id))
      .limit(ROWS_PER_QUERY),
  );
  for await (const page of pages) {
    const ofStaff = await addressesOfStaff(db, [...new Set(page.map(({ actor }) => actor))]);
    yield page.map(({ at, actor, action, subject, details }) => ({
      ...{ at, action, subject, details },
      actor: ofStaff.includes(actor) ? 'staff' : actor,
    }));
  }
}

export const safeFileName = (name: string): string => name.replace(/[^\p{L}\p{N}.]+/gu, '-').replace(/^[.-]+/, '');

function requestPages(db: Db, matches: SQL | undefined): AsyncGenerator<SupportRequest[]> {
  return pagesOf<SupportRequest>((last) =>
    db
      .select()
      .from(supportRequests)
      .where(and(matches, gt(supportRequests.number, last?.number ?? 0)))
      .orderBy(asc(supportRequests.number))
      .limit(REQUESTS_PER_QUERY),
  );
}

/** A file that the malware scan flagged is left out, because it may only be downloaded after a warning. */
export async function* requestFiles(db: Db, matches: SQL | undefined): AsyncGenerator<ArchiveFile> {
  yield* jsonLines('support-requests', requestPages(db, matches));
  for await (const page of requestPages(db, and(matches, gt(supportRequests.fileBytes, 0))))
    for (const { file } of page.flatMap(({ replies }) => replies))
      if (file && !file.flagged)
        yield { name: `support-files/${file.id}-${safeFileName(file.name)}`, content: [await readFile(db, file.id)] };
}
