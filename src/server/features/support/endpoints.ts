import { and, asc, eq, getTableColumns, sql } from 'drizzle-orm';
import { testResult } from '../../../contract/call-log.ts';
import { found } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { answerRequest, reviewedBy, revisionOfRequest } from './answer-request.ts';
import { askSupport } from './ask-support.ts';
import { supportRequests } from './tables.ts';

const { transaction, ...stored } = getTableColumns(supportRequests);
const summary = { ...stored, signedIn: sql<boolean>`${stored.supplierId} is not null` };
const typedText = sql`(select string_agg(value, ' ') from jsonb_each_text(${stored.form}))`;

export function supportEndpoints(platform: Platform): Endpoint[] {
  const { db } = platform;
  return [
    endpoint(supportRoutes.askAsGuest, ({ body }) => askSupport(platform, body)),
    endpoint(supportRoutes.ask, ({ caller, body: { nmvsTrxId, ...form } }) =>
      askSupport(platform, form, caller.supplierId, nmvsTrxId),
    ),
    endpoint(supportRoutes.queue, async ({ caller, q }) => {
      const matches = and(
        reviewedBy(caller),
        q.status && eq(stored.status, q.status),
        q.country ? eq(stored.country, toIsoCode(q.country)) : undefined,
        containsText([stored.reference, typedText], q.search),
      );
      const docs = await db
        .select(summary)
        .from(supportRequests)
        .where(matches)
        .orderBy(asc(stored.number))
        .limit(q.limit)
        .offset(offsetOf(q));
      return toPage(docs, await db.$count(supportRequests, matches), q);
    }),
    endpoint(supportRoutes.one, async ({ caller, params }) => {
      const rows = await db
        .select({ ...summary, transaction })
        .from(supportRequests)
        .where(and(reviewedBy(caller), eq(stored.id, params.id)));
      const request = found(rows[0], 'Support request');
      return {
        ...request,
        revision: revisionOfRequest(request),
        transaction: request.transaction && testResult.decode(request.transaction),
      };
    }),
    endpoint(supportRoutes.answer, ({ caller, params, body }) => answerRequest(platform, caller, params.id, body)),
  ];
}
