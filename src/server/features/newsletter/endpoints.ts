import { accountRoutes } from '../../../contract/accounts.ts';
import { articleRoutes } from '../../../contract/articles.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { updateUser } from '../accounts/save-account.ts';
import { findArticle } from '../articles/find-articles.ts';
import { sendNewsletter } from './send-newsletter.ts';
import { findSubscribers, unsubscribe } from './subscribers.ts';

export function newsletterEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  return [
    endpoint(accountRoutes.subscribe, ({ caller, body }) =>
      transact((t) => updateUser(t, { id: caller.userId, supplierId: caller.supplierId }, { newsletter: body.optIn })),
    ),
    endpoint(articleRoutes.unsubscribe, ({ query }) => unsubscribe(platform, query.t)),
    endpoint(articleRoutes.newsletterRecipients, async ({ caller, params }) => {
      const { countries } = await findArticle(db, caller, params.id);
      return { recipients: (await findSubscribers(db, countries)).length };
    }),
    endpoint(articleRoutes.sendNewsletter, ({ caller, params }) =>
      transact((t) => sendNewsletter(t, caller, params.id)),
    ),
  ];
}
