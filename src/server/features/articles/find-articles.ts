import { and, asc, desc, eq, type SQL, sql } from 'drizzle-orm';
import type { ArticleKind } from '../../../contract/articles.ts';
import { found } from '../../../contract/errors.ts';
import { offsetOf, type Page, type PageRequest, toPage } from '../../../contract/paging.ts';
import { foldText } from '../../../domain/fold-text.ts';
import type { Db } from '../../platform/database/database.ts';
import { containsText } from '../../platform/database/text-search.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { isEditableBy, isShownIn } from '../site/publishing.ts';
import { articles } from './tables.ts';

export type Article = typeof articles.$inferSelect;

export const BY_PRIORITY = [desc(articles.sortingPriority), desc(articles.publishedAt), asc(articles.number)];
export const NEWEST_FIRST = [sql`coalesce(${articles.publishedAt}, ${articles.createdAt}) desc`, asc(articles.number)];

export const ofKind = (kind: ArticleKind): SQL | undefined => and(eq(articles.kind, kind), eq(articles.deleted, false));

export function visibleIn(country: string, kind: ArticleKind): SQL | undefined {
  return and(ofKind(kind), eq(articles.isPublished, true), isShownIn(articles.countries, [country]));
}

/** The FAQ is for administrators. */
export function editableBy(editor: StaffCaller): SQL | undefined {
  return and(isEditableBy(editor, articles.countries), editor.role === 'ADMIN' ? undefined : eq(articles.kind, 'NEWS'));
}

export const withId = (editor: StaffCaller, id: string): SQL | undefined =>
  and(eq(articles.id, id), eq(articles.deleted, false), editableBy(editor));

export async function findArticle(db: Db, editor: StaffCaller, id: string): Promise<Article> {
  return found((await db.select().from(articles).where(withId(editor, id)))[0], 'Item');
}

export async function pageOf(
  db: Db,
  matches: SQL | undefined,
  order: SQL[],
  request: PageRequest,
): Promise<Page<Article>> {
  const docs = await db
    .select()
    .from(articles)
    .where(matches)
    .orderBy(...order)
    .limit(request.limit)
    .offset(offsetOf(request));
  return toPage(docs, await db.$count(articles, matches), request);
}

/** People type "pck22" for PCK_22, and "pkcs12" for PKCS#12. */
const splitNumber = (word: string): string => word.replace(/(\p{L}{3})(\d{2})$/u, '$1 $2');

/** A word that ends in a number may also be stored as it was typed, such as "base64". */
const termOf = (word: string): string => `(${word} | ${splitNumber(word).replace(' ', ' & ')})`;

/**
 * Finds the items that contain all of the words, whatever their case and accents.
 * Items whose title contains the words as a phrase come first.
 * If nothing matches, it finds the items that contain any of the words, also as the start of a longer word.
 */
export async function searchArticles(
  db: Db,
  among: SQL | undefined,
  text: string | undefined,
  order: SQL[],
  request: PageRequest,
): Promise<Page<Article>> {
  if (!text) return pageOf(db, among, order, request);
  const typed =
    foldText(text)
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 20) ?? [];
  const inTitle = sql`ts_filter(${articles.words}, '{a}') @@ phraseto_tsquery('english', ${typed.map(splitNumber).join(' ')})`;
  // The index leaves out common words, and so the TO of NMVS_TI_TO_01.
  const namesCode = typed.length > 1 && containsText([articles.title], typed.join('_'));
  const byTitle = [...(namesCode ? [desc(namesCode)] : []), desc(inTitle)];
  const search = (terms: string[], operator: string): Promise<Page<Article>> => {
    const query = sql`to_tsquery('english', ${terms.join(operator)})`;
    return pageOf(
      db,
      and(among, sql`${articles.words} @@ ${query}`),
      [...byTitle, desc(sql`ts_rank(${articles.words}, ${query})`), ...order],
      request,
    );
  };
  const exact = await search(typed.map(termOf), ' & ');
  if (exact.totalDocs > 0) return exact;
  return search(
    typed
      .flatMap((word) => splitNumber(word).split(' '))
      .map((word) => (/^\p{L}{3,}$/u.test(word) ? `${word}:*` : word)),
    ' | ',
  );
}
