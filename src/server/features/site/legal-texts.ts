import { readFile } from 'node:fs/promises';
import { and, desc, eq, max, sql } from 'drizzle-orm';
import { LEGAL_TEXTS, type LegalTextKind } from '../../../contract/vocabulary.ts';
import type { Db } from '../../platform/database/database.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { refuseIfChanged } from '../../platform/revision.ts';
import { shippedPath } from '../../platform/shipped/shipped-files.ts';
import type { Transaction } from '../../platform/transact.ts';
import { legalTexts } from './tables.ts';

/** Renders the built-in documents again, after a legal text has changed or a document was reset. */
export const contentChangedJob = defineJob<null>('legal-text-changed');

const IS_NOT_WITHDRAWN = eq(legalTexts.withdrawn, false);

export interface LegalText {
  markdown: string;
  version: number;
  updatedAt: Date | null;
}

export async function currentLegalText(db: Db, kind: LegalTextKind): Promise<LegalText> {
  const [text] = await db
    .select()
    .from(legalTexts)
    .where(and(eq(legalTexts.kind, kind), IS_NOT_WITHDRAWN))
    .orderBy(desc(legalTexts.version))
    .limit(1);
  if (text) return { markdown: text.markdown, version: text.version, updatedAt: text.createdAt };
  return { markdown: await readFile(shippedPath(`content/legal/${kind}.md`), 'utf8'), version: 0, updatedAt: null };
}

export async function publishLegalText(
  { tx, now, enqueue, audit, publish }: Transaction,
  actor: string,
  kind: LegalTextKind,
  markdown: string,
  revision?: string,
): Promise<void> {
  // With the lock, two administrators who save at the same time get different version numbers.
  await tx.execute(sql`lock table ${legalTexts} in exclusive mode`);
  refuseIfChanged(revision, String((await currentLegalText(tx, kind)).version));
  const [newest] = await tx
    .select({ version: max(legalTexts.version) })
    .from(legalTexts)
    .where(eq(legalTexts.kind, kind));
  const version = (newest?.version ?? 0) + 1;
  await tx.insert(legalTexts).values({ kind, version, markdown, createdAt: now });
  audit(actor, 'legal-text.published', kind, { version });
  enqueue(contentChangedJob, null);
  publish('everyone', 'site');
}

/** Withdrawn versions stay stored, because consents refer to them. Returns the kinds of the withdrawn texts. */
export async function withdrawLegalTexts(
  { tx, audit, publish }: Transaction,
  actor: string,
  shouldWithdraw: (markdown: string) => boolean,
): Promise<LegalTextKind[]> {
  const texts = (await tx.select().from(legalTexts).where(IS_NOT_WITHDRAWN)).filter(({ markdown }) =>
    shouldWithdraw(markdown),
  );
  for (const { kind, version } of texts) {
    await tx
      .update(legalTexts)
      .set({ withdrawn: true })
      .where(and(eq(legalTexts.kind, kind), eq(legalTexts.version, version)));
    audit(actor, 'legal-text.withdrawn', kind, { version });
    publish('everyone', 'site');
  }
  return [...new Set(texts.map(({ kind }) => kind))];
}

/** Registration needs every legal text to be published, because nobody can consent to a template. */
export async function isRegistrationOpen(db: Db): Promise<boolean> {
  return (
    (await db.selectDistinct({ kind: legalTexts.kind }).from(legalTexts).where(IS_NOT_WITHDRAWN)).length ===
    LEGAL_TEXTS.length
  );
}
