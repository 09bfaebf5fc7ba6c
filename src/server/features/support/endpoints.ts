import { desc, eq, type SQL } from 'drizzle-orm';
import { offsetOf } from '../../../contract/paging.ts';
import { supportRoutes } from '../../../contract/support.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfUser } from '../accounts/account.ts';
import { askSupport } from './ask-support.ts';
import { findRequest, type Request, requestColumns } from './find-requests.ts';
import { readAttachedFile, replyToRequest } from './reply-to-request.ts';
import { IS_OF_GUEST, idOfLink } from './request-links.ts';
import { supportRequests } from './tables.ts';

const ownedBy = ({ supplierId }: SupplierCaller): SQL => eq(supportRequests.supplierId, supplierId);

/** For those who ask: suppliers, and guests with their mailed link. */
export function supportEndpoints(platform: Platform): Endpoint[] {
  const { db } = platform;
  const linked = async (token: string): Promise<Request> =>
    findRequest(db, IS_OF_GUEST, await idOfLink(platform, token));
  return [
    endpoint(supportRoutes.askAsGuest, ({ body }) => askSupport(platform, body)),
    endpoint(supportRoutes.ask, ({ caller, body: { nmvsTrxId, ...form } }) =>
      askSupport(platform, form, caller.supplierId, nmvsTrxId),
    ),
    endpoint(supportRoutes.ownRequests, ({ caller, query }) =>
      db
        .select(requestColumns)
        .from(supportRequests)
        .where(ownedBy(caller))
        .orderBy(desc(supportRequests.number))
        .limit(query.limit)
        .offset(offsetOf(query)),
    ),
    endpoint(supportRoutes.ownRequest, ({ caller, params }) => findRequest(db, ownedBy(caller), params.id)),
    endpoint(supportRoutes.reply, async ({ caller, params, body }) =>
      replyToRequest(platform, ownedBy(caller), params.id, body, (await accountOfUser(db, caller.userId)).user),
    ),
    endpoint(supportRoutes.ownFile, async ({ caller, params, query }) =>
      readAttachedFile(db, await findRequest(db, ownedBy(caller), params.id), params.fileId, query.acknowledged),
    ),
    endpoint(supportRoutes.linkedRequest, ({ query }) => linked(query.t)),
    endpoint(supportRoutes.linkedReply, async ({ query, body }) =>
      replyToRequest(platform, IS_OF_GUEST, await idOfLink(platform, query.t), body),
    ),
    endpoint(supportRoutes.linkedFile, async ({ params, query }) =>
      readAttachedFile(db, await linked(query.t), params.id, query.acknowledged),
    ),
  ];
}
