import { accountRoutes } from '../../../contract/accounts.ts';
import { articleRoutes } from '../../../contract/articles.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { updateUser } from '../accounts/save-account.ts';
import { sendNewsletter, unsubscribe } from './newsletter.ts';

export function newsletterEndpoints(platform: Platform): Endpoint[] {
  const { transact } = platform;
  return [
    endpoint(accountRoutes.subscribe, ({ caller, body }) =>
      transact((t) => updateUser(t, { id: caller.userId, supplierId: caller.supplierId }, { newsletter: body.optIn })),
    ),
    endpoint(articleRoutes.unsubscribe, ({ query }) => unsubscribe(platform, query.t)),
    endpoint(articleRoutes.sendNewsletter, ({ caller, params }) => sendNewsletter(platform, caller, params.id)),
  ];
}
