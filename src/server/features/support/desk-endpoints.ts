import { and, asc, eq, sql } from 'drizzle-orm';
import { assignmentRoutes } from '../../../contract/assignments.ts';
import { testResult } from '../../../contract/call-log.ts';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { assign, assigneeOf, isAssignedTo } from '../assignments/assignments.ts';
import { registrationsSeenBy } from '../registration/find-registrations.ts';
import { answerRequest, lastWriterOf, revisionOfRequest } from './answer-request.ts';
import { findRequest, lockRequest, requestColumns, reviewedBy, toQueueItem } from './find-requests.ts';
import { readAttachedFile } from './reply-to-request.ts';
import { supportRequests } from './tables.ts';

const { id, number, reference, status, country, form, replies, supplierId, transaction } = supportRequests;
const summary = {
  ...requestColumns,
  signedIn: sql<boolean>`${supplierId} is not null`,
  assignee: assigneeOf(supportRequests),
};
const TYPED_TEXTS = [
  sql`(select string_agg(value, ' ') from jsonb_each_text(${form}))`,
  sql`(select string_agg(reply ->> 'message', ' ') from jsonb_array_elements(${replies}) reply)`,
];

/** For the staff who answer. */
export function supportDeskEndpoints(platform: Platform): Endpoint[] {
  const { config, db, transact } = platform;
  return [
    endpoint(supportRoutes.queue, async ({ caller, q }) => {
      const matches = and(
        reviewedBy(caller),
        q.status && eq(status, q.status),
        q.country ? eq(country, toIsoCode(q.country)) : undefined,
        q.mine ? isAssignedTo(supportRequests, caller) : undefined,
        containsText([reference, ...TYPED_TEXTS], q.search),
      );
      const docs = await db
        .select(summary)
        .from(supportRequests)
        .where(matches)
        .orderBy(asc(number))
        .limit(q.limit)
        .offset(offsetOf(q));
      return toPage(docs, await db.$count(supportRequests, matches), q);
    }),
    endpoint(supportRoutes.one, async ({ caller, params }) => {
      const rows = await db
        .select({ ...summary, transaction })
        .from(supportRequests)
        .where(and(reviewedBy(caller), eq(id, params.id)));
      const request = found(rows[0], 'Support request');
      const [registration] = request.supplierId ? await registrationsSeenBy(db, caller, request.supplierId) : [];
      return {
        ...request,
        supplierId: registration?.supplierId ?? null,
        answerGoesTo: (await lastWriterOf(db, request)).email,
        revision: revisionOfRequest(request),
        transaction: request.transaction && testResult.decode(request.transaction),
      };
    }),
    endpoint(supportRoutes.file, async ({ caller, params, query }) => {
      const request = await findRequest(db, reviewedBy(caller), params.id);
      const file = await readAttachedFile(db, request, params.fileId, query.acknowledged);
      await transact(async ({ audit }) => audit(caller.email, 'support.file-downloaded', request.reference));
      return file;
    }),
    endpoint(supportRoutes.answer, ({ caller, params, body }) => answerRequest(platform, caller, params.id, body)),
    endpoint(assignmentRoutes.request, ({ caller, params, body }) =>
      transact(async (t) => {
        const request = await lockRequest(t.tx, reviewedBy(caller), params.id);
        await assign(t, caller, toQueueItem(request, config.publicUrl), body.staffId);
      }),
    ),
  ];
}
