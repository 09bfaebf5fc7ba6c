import { sql } from 'drizzle-orm';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { acknowledge, IS_OPEN, noticesOf } from './receipts.ts';
import { audienceOf, sendNotice, withdrawNotice } from './send-notice.ts';
import { findNotice, listNotices, listReceipts } from './sent-notices.ts';

export function serviceNoticeEndpoints({ db, throttle, transact }: Platform): Endpoint[] {
  return [
    endpoint(serviceNoticeRoutes.own, async ({ caller, query }) => {
      const received = () => noticesOf(db, caller.supplierId, query.open && IS_OPEN);
      const docs = await received().limit(query.limit).offset(offsetOf(query));
      return toPage(docs, await db.$count(sql`(${received()}) received`), query);
    }),
    endpoint(serviceNoticeRoutes.acknowledge, ({ caller, params }) =>
      transact((t) => acknowledge(t, caller, params.id)),
    ),
    endpoint(serviceNoticeRoutes.audience, async ({ caller, query }) => {
      const { people, supplierIds } = await audienceOf(db, caller, query.country);
      return { suppliers: supplierIds.length, recipients: people.length };
    }),
    endpoint(serviceNoticeRoutes.send, async ({ caller, body }) => {
      await throttle.hit('serviceNotices', caller.staffId);
      const { id, isRepeat } = await transact((t) => sendNotice(t, caller, body));
      return { ...(await findNotice(db, caller, id)), isRepeat };
    }),
    endpoint(serviceNoticeRoutes.list, ({ caller, query }) => listNotices(db, caller, query)),
    endpoint(serviceNoticeRoutes.one, ({ caller, params }) => findNotice(db, caller, params.id)),
    endpoint(serviceNoticeRoutes.receipts, async ({ caller, params, query }) =>
      listReceipts(db, await findNotice(db, caller, params.id), query),
    ),
    endpoint(serviceNoticeRoutes.withdraw, ({ caller, params }) =>
      transact((t) => withdrawNotice(t, caller, params.id)),
    ),
  ];
}
