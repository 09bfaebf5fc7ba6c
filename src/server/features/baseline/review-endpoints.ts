import { and, asc, eq, type SQL, sql } from 'drizzle-orm';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { testResult } from '../../../contract/call-log.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { only } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { type Endpoint, endpoint, type FileAnswer, type StaffCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { IS_CONTACT } from '../accounts/account.ts';
import { suppliers, users } from '../accounts/tables.ts';
import { assigneeOf, isAssignedTo } from '../assignments/assignments.ts';
import { askedAtOf, isWaitingFor, startWithoutPauses } from '../conversation/pauses.ts';
import { countries } from '../site/tables.ts';
import { baselineColumns, findBaseline, isRevoked, reviewedBy, type Submission, submissionsOf } from './baseline.ts';
import { decideBaseline, revokeBaseline } from './decide-baseline.ts';
import { answersOf, readEvidence } from './evidence.ts';
import { evidenceFile, findSubmission, protocolFile } from './submission-files.ts';
import { baselines } from './tables.ts';
import { waive, withdrawWaiver } from './waive.ts';
import { warningsOf } from './warnings.ts';

const SUPPLIER_WORDS = sql`(select concat_ws(' ', company_name, first_name, last_name, email) from ${suppliers}
  join ${users} on ${IS_CONTACT} where suppliers.id = baselines.supplier_id)`;

export function baselineReviewEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  /** The file is returned only after the download is recorded in the audit trail. */
  async function download(
    caller: StaffCaller,
    submissionId: string,
    action: string,
    read: (submission: Submission) => Promise<FileAnswer>,
  ): Promise<FileAnswer> {
    const submission = await findSubmission(db, reviewedBy(caller), submissionId);
    const file = await read(submission);
    const { baselineId, number, flagged } = submission;
    await transact(async ({ audit }) => audit(caller.email, action, baselineId, { submission: number, flagged }));
    return file;
  }
  const queueItems = (matches: SQL | undefined) =>
    db
      .select({
        ...baselineColumns,
        email: users.email,
        companyName: suppliers.companyName,
        countryName: countries.name,
        assignee: assigneeOf(baselines),
        askedAt: askedAtOf(baselines),
      })
      .from(baselines)
      .innerJoin(suppliers, eq(suppliers.id, baselines.supplierId))
      .innerJoin(users, IS_CONTACT)
      .innerJoin(countries, eq(countries.code, baselines.country))
      .where(matches)
      .orderBy(asc(startWithoutPauses(baselines.id, baselines.updatedAt)), asc(baselines.id));
  return [
    endpoint(baselineReviewRoutes.queue, async ({ caller, q }) => {
      const matches = and(
        reviewedBy(caller),
        q.status && eq(baselines.status, q.status),
        q.revoked === undefined ? undefined : eq(isRevoked, q.revoked),
        q.country ? eq(baselines.country, q.country) : undefined,
        q.mine ? isAssignedTo(baselines, caller) : undefined,
        q.waitingFor && isWaitingFor(baselines, q.waitingFor),
        containsText([baselines.productName, baselines.productVersion, SUPPLIER_WORDS], q.search),
      );
      return toPage(
        await queueItems(matches).limit(q.limit).offset(offsetOf(q)),
        await db.$count(baselines, matches),
        q,
      );
    }),
    endpoint(baselineReviewRoutes.one, async ({ caller, params }) => {
      const { id, certificateId } = await findBaseline(db, reviewedBy(caller), params.id);
      return {
        ...only(await queueItems(eq(baselines.id, id))),
        certificateId: certificateId ?? undefined,
        submissions: await submissionsOf(db, id),
      };
    }),
    endpoint(baselineReviewRoutes.submission, async ({ caller, params }) => {
      const evidence = await readEvidence(db, await findSubmission(db, reviewedBy(caller), params.id));
      return {
        ...evidence,
        calls: evidence.calls.map((call) => testResult.decode(call)),
        answers: answersOf(evidence),
        ...warningsOf(evidence),
      };
    }),
    endpoint(baselineReviewRoutes.protocolFile, ({ caller, params, query }) =>
      download(caller, params.id, 'baseline.protocol-downloaded', (submission) =>
        protocolFile(db, submission, query.acknowledged),
      ),
    ),
    endpoint(baselineReviewRoutes.evidence, ({ caller, params }) =>
      download(caller, params.id, 'baseline.evidence-downloaded', (submission) => evidenceFile(db, submission)),
    ),
    endpoint(baselineReviewRoutes.decide, ({ caller, params, body }) =>
      decideBaseline(platform, caller, params.id, body),
    ),
    endpoint(baselineReviewRoutes.waive, ({ caller, params, body }) =>
      transact((t) => waive(t, caller, params.id, body)),
    ),
    endpoint(baselineReviewRoutes.withdrawWaiver, ({ caller, params, query }) =>
      transact((t) => withdrawWaiver(t, caller, params.id, query)),
    ),
    endpoint(baselineReviewRoutes.revoke, ({ caller, params, body }) =>
      revokeBaseline(platform, caller, params.id, body),
    ),
  ];
}
