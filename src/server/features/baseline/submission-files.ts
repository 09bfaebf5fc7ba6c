import { and, eq } from 'drizzle-orm';
import { found } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { readFile } from '../../platform/database/stored-files.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import { assertWarningWasSeen } from '../uploads/scan-file.ts';
import { type Scope, type Submission, withFlag } from './baseline.ts';
import { readEvidence } from './evidence.ts';
import { baselines, submissions } from './tables.ts';

export async function findSubmission(db: Db, scope: Scope, id: string): Promise<Submission> {
  const [row] = await db
    .select({ submissions })
    .from(submissions)
    .innerJoin(baselines, eq(baselines.id, submissions.baselineId))
    .where(and(scope, eq(submissions.id, id)));
  return withFlag(found(row, 'Submission').submissions);
}

export async function protocolFile(
  db: Db,
  submission: Submission,
  acknowledged: string | undefined,
): Promise<FileAnswer & { content: Buffer }> {
  const { fileName: name, upload, scanLabels, approval, decisions, evidenceSha256 } = submission;
  assertWarningWasSeen(scanLabels, acknowledged);
  if (upload) return { name, type: upload.type, content: await readFile(db, upload.fileId) };
  const { renderProtocol } = await import('./protocol-pdf.ts');
  return {
    name,
    type: 'application/pdf',
    content: await renderProtocol({
      evidence: await readEvidence(db, submission),
      evidenceSha256,
      approval,
      decision: decisions.at(-1),
    }),
  };
}

export async function evidenceFile(db: Db, { number, evidenceFileId }: Submission): Promise<FileAnswer> {
  return {
    name: `baseline-evidence-${number}.json`,
    type: 'application/json',
    content: await readFile(db, evidenceFileId),
  };
}
