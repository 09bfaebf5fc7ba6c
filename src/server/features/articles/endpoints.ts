import { and, asc, eq } from 'drizzle-orm';
import { articleRoutes } from '../../../contract/articles.ts';
import { found } from '../../../contract/errors.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { deleteArticle, saveArticle, withRevision } from './edit-articles.ts';
import {
  BY_PRIORITY,
  editableBy,
  findArticle,
  NEWEST_FIRST,
  ofKind,
  pageOf,
  searchArticles,
  visibleIn,
} from './find-articles.ts';
import { withNewsletters } from './newsletter-progress.ts';
import { articles } from './tables.ts';

export function articleEndpoints({ db, transact }: Platform): Endpoint[] {
  return [
    endpoint(articleRoutes.news, ({ caller, q }) => pageOf(db, visibleIn(caller.country, 'NEWS'), NEWEST_FIRST, q)),
    endpoint(articleRoutes.topNews, ({ caller }) =>
      db
        .select()
        .from(articles)
        .where(visibleIn(caller.country, 'NEWS'))
        .orderBy(...BY_PRIORITY),
    ),
    endpoint(articleRoutes.searchFaq, ({ caller, body }) => {
      const among = and(
        visibleIn(caller.country, 'FAQ'),
        body.category ? eq(articles.category, body.category) : undefined,
      );
      return searchArticles(db, among, body.text, BY_PRIORITY, body);
    }),
    endpoint(articleRoutes.categories, async ({ caller }) => {
      const rows = await db
        .selectDistinct({ category: articles.category })
        .from(articles)
        .where(visibleIn(caller.country, 'FAQ'))
        .orderBy(asc(articles.category));
      return rows.flatMap(({ category }) => category ?? []);
    }),
    endpoint(articleRoutes.answer, async ({ caller, params }) =>
      found(
        (
          await db
            .select()
            .from(articles)
            .where(and(visibleIn(caller.country, 'FAQ'), eq(articles.guid, params.guid)))
        )[0],
        'Answer',
      ),
    ),
    endpoint(articleRoutes.list, async ({ caller, q }) => {
      const page = await searchArticles(db, and(ofKind(q.kind), editableBy(caller)), q.search, NEWEST_FIRST, q);
      return { ...page, docs: (await withNewsletters(db, page.docs)).map(withRevision) };
    }),
    endpoint(articleRoutes.one, async ({ caller, params }) => withRevision(await findArticle(db, caller, params.id))),
    endpoint(articleRoutes.create, ({ caller, body }) => transact((t) => saveArticle(t, caller, body))),
    endpoint(articleRoutes.update, ({ caller, params, body }) =>
      transact((t) => saveArticle(t, caller, body, params.id)),
    ),
    endpoint(articleRoutes.remove, ({ caller, params }) => transact((t) => deleteArticle(t, caller, params.id))),
  ];
}
