import { boolean, index, integer, jsonb, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { ScanLabels, SubmissionDecision, Waiver } from '../../../contract/baseline.ts';
import type { Approval } from '../../../contract/protocol.ts';
import type { ScreenshotType } from '../../../contract/screenshots.ts';
import type { CertificationStatus } from '../../../contract/vocabulary.ts';
import type { Grading } from '../../../domain/baseline/grade.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import type { Requirements } from '../../../domain/checks/requirements.ts';
import { id, time } from '../../platform/database/columns.ts';
import { packSets } from '../../sandbox/tables.ts';
import { suppliers } from '../accounts/tables.ts';
import { countries } from '../site/tables.ts';

/** The status item of one product version in one country. Two countries may share one passed set. */
export const baselines = pgTable(
  'baselines',
  {
    id: id(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    country: text()
      .notNull()
      .references(() => countries.code),
    productName: text().notNull(),
    productVersion: text().notNull(),
    setId: uuid()
      .notNull()
      .references(() => packSets.id),
    status: text().$type<CertificationStatus>().notNull(),
    /** The country's requirements when the run started. Null for a baseline from before the checks. */
    requirements: jsonb().$type<Requirements>(),
    /** Set only while the baseline is certified. */
    certificateId: uuid(),
    createdAt: time().notNull(),
    updatedAt: time().notNull(),
  },
  (table) => [
    unique('baselines_one_for_each_version').on(
      table.supplierId,
      table.country,
      table.productName,
      table.productVersion,
    ),
    index().on(table.status, table.updatedAt),
  ],
);

/** Only a submission's decisions, waivers and approval ever change. Submitting again adds a row. */
export const submissions = pgTable(
  'submissions',
  {
    id: id(),
    baselineId: uuid()
      .notNull()
      .references(() => baselines.id, { onDelete: 'cascade' }),
    number: integer().notNull(),
    /** The run that was submitted. The baseline may have a newer run. */
    setId: uuid().notNull(),
    /** The `revision` of that run. Another country that shares the run may have changed it since. */
    setRevision: integer().notNull().default(0),
    kind: text().$type<'UPLOAD' | 'ONLINE'>().notNull(),
    fileName: text().notNull(),
    upload: jsonb().$type<{ fileId: string; type: string }>(),
    scanLabels: jsonb().$type<ScanLabels>(),
    /** A submission from before the checks has no `checks`. */
    grading: jsonb().$type<Grading & { checks?: CheckGrade[] }>().notNull(),
    evidenceFileId: uuid().notNull(),
    evidenceSha256: text('evidence_sha256').notNull(),
    decisions: jsonb().$type<SubmissionDecision[]>().notNull().default([]),
    waivers: jsonb().$type<Waiver[]>().notNull().default([]),
    /** The protocol's contact fields that only repeated the profile. Null if that is not known. */
    contactFromProfile: jsonb().$type<string[]>(),
    approval: jsonb().$type<Approval>(),
    submittedAt: time().notNull(),
    /** The name stays when the person leaves. */
    submittedBy: text().notNull(),
    /** No foreign key, because that person may have left. */
    submitterId: uuid().notNull(),
  },
  (table) => [unique().on(table.baselineId, table.number)],
);

/** What the tester's software showed in one step. Only `detached` ever changes. */
export const screenshots = pgTable(
  'screenshots',
  {
    id: id(),
    supplierId: uuid()
      .notNull()
      .references(() => suppliers.id, { onDelete: 'cascade' }),
    /** No foreign key, because a sweep deletes the screenshots of a set after the set. */
    setId: uuid().notNull(),
    /** A test case, or the name of a check. */
    testCase: text().notNull(),
    step: text().notNull(),
    /** Identifies the packs that the test case or check had when the screenshot was added. */
    packsKey: text().notNull(),
    /** It was removed from its step, or its packs were replaced. It is kept only if a submission contains it. */
    detached: boolean().notNull().default(false),
    fileId: uuid().notNull(),
    type: text().$type<ScreenshotType>().notNull(),
    size: integer().notNull(),
    sha256: text('sha256').notNull(),
    scanLabels: jsonb().$type<ScanLabels>().notNull(),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.setId), index().on(table.supplierId)],
);

/** The screenshots that a submission's evidence names. The foreign key keeps them from being deleted. */
export const frozenScreenshots = pgTable(
  'frozen_screenshots',
  {
    submissionId: uuid()
      .notNull()
      .references(() => submissions.id, { onDelete: 'cascade' }),
    screenshotId: uuid()
      .notNull()
      .references(() => screenshots.id),
  },
  (table) => [primaryKey({ columns: [table.submissionId, table.screenshotId] }), index().on(table.screenshotId)],
);
