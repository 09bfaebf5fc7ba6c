import { and, sql } from 'drizzle-orm';
import type { z } from 'zod';
import { documentRoutes } from '../../../contract/documents.ts';
import { offsetOf, toPage } from '../../../contract/paging.ts';
import { matchText, type Section, searchWords, sectionsOf } from '../../../domain/help-search.ts';
import { parseMarkdown } from '../../../domain/markdown/parse.ts';
import { containsText } from '../../platform/database/text-search.ts';
import { type Endpoint, endpoint, type SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { readShippedFolder, splitTitle } from '../../platform/shipped/shipped-markdown.ts';
import { BY_PRIORITY, visibleIn } from '../articles/find-articles.ts';
import { articles } from '../articles/tables.ts';
import { isVisibleTo, toItem } from '../documents/find-documents.ts';
import { documents } from '../documents/tables.ts';

type Result = z.output<typeof documentRoutes.search.response>['docs'][number];
type Candidate = Omit<Result, 'section' | 'excerpt'> & { sections: Section[] };

export function helpSearchEndpoints({ config, db }: Platform): Endpoint[] {
  const toSections = (markdown: string): Section[] => sectionsOf(parseMarkdown(markdown, config.publicUrl));
  let tutorials: Candidate[] | undefined;

  /** The reader's own values are left out. */
  function readTutorials(): Candidate[] {
    return readShippedFolder('content/tutorials')
      .map(splitTitle)
      .map(({ title, markdown }, index) => ({
        kind: 'TUTORIAL',
        title,
        chapter: index + 1,
        sections: toSections(markdown.replace(/\{\{(?:request (\w+)|\w+)[^{}]*\}\}/g, '$1…')),
      }));
  }

  /** The database leaves out what lacks one of the words. */
  async function storedCandidates(caller: SupplierCaller, typed: string): Promise<Candidate[]> {
    const { docTitle, docDescription, sections } = documents;
    const files = await db
      .select()
      .from(documents)
      .where(
        and(await isVisibleTo(db, caller), containsText([docTitle, docDescription, sql`${sections}::text`], typed)),
      );
    const answers = await db
      .select({ guid: articles.guid, title: articles.title, content: articles.content })
      .from(articles)
      .where(and(visibleIn(caller.country, 'FAQ'), containsText([articles.title, articles.content], typed)))
      .orderBy(...BY_PRIORITY);
    return [
      ...answers.map(
        ({ guid, title, content }): Candidate => ({ kind: 'FAQ', title, guid, sections: toSections(content) }),
      ),
      ...files.map(
        (file): Candidate => ({
          kind: 'DOCUMENT',
          title: file.docTitle,
          document: toItem(file, config.publicUrl),
          sections: [{ heading: '', text: file.docDescription ?? '' }, ...file.sections],
        }),
      ),
    ];
  }

  return [
    endpoint(documentRoutes.search, async ({ caller, query }) => {
      const words = searchWords(query.search);
      if (words.length === 0) return toPage([], 0, query);
      tutorials ??= readTutorials();
      const results = [...tutorials, ...(await storedCandidates(caller, words.join(' ')))]
        .flatMap(({ sections, ...candidate }) => {
          const match = matchText(candidate.title, sections, words);
          return match ? { ...candidate, ...match } : [];
        })
        .sort((one, other) => other.score - one.score);
      return toPage(results.slice(offsetOf(query), offsetOf(query) + query.limit), results.length, query);
    }),
  ];
}
