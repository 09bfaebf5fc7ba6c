import { Group, Mark, Stack, Text, Title } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { foldText } from '../../../domain/fold-text.ts';
import { patternOf, searchWords } from '../../../domain/help-search.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Filters, SearchFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { DocumentDownload } from './DocumentDownload.tsx';

type Result = RouteAnswer<typeof documentRoutes.search>['docs'][number];

const KIND_LABELS: Record<Result['kind'], string> = { DOCUMENT: 'Document', TUTORIAL: 'Tutorial', FAQ: 'FAQ' };

function Marked({ text, words }: { text: string; words: RegExp[] }): ReactNode {
  return text.split(/([\p{L}\p{N}]+)/u).map((piece, index) =>
    words.some((word) => word.test(foldText(piece))) ? (
      <Mark key={index} bg="var(--warn-wash)" c="inherit" fw={600}>
        {piece}
      </Mark>
    ) : (
      piece
    ),
  );
}

function Entry({ result, words }: { result: Result; words: RegExp[] }): ReactNode {
  const { kind, title, section, excerpt, document, chapter, guid } = result;
  const target = chapter
    ? { to: '/portal/tutorials', search: { chapter: String(chapter) } }
    : { to: '/portal/faq', search: { question: guid } };
  return (
    <Stack component="li" gap={4} className="ruled">
      <Text size="xs" c="dimmed">
        {[KIND_LABELS[kind], section].filter(Boolean).join(' · ')}
      </Text>
      <Group gap="xs" justify="space-between">
        <Title order={2} size="h3">
          {document ? title : <TextLink {...target}>{title}</TextLink>}
        </Title>
        {document && <DocumentDownload document={document} />}
      </Group>
      <Text size="sm">
        <Marked text={excerpt} words={words} />
      </Text>
    </Stack>
  );
}

/** One search over the documents, the text of the built-in manuals, the tutorials and the FAQ. */
export function HelpSearch(): ReactNode {
  const [{ search = '', page }] = useSearchParams();
  const enabled = search.trim() !== '';
  const found = useApi(
    documentRoutes.search,
    { query: { search, page: String(pageNumber(page)) } },
    { ...KEEP_ROWS, enabled },
  );
  const empty = (
    <Empty
      icon={IconSearchOff}
      title="Nothing matches"
      action={
        <ButtonLink variant="default" to="/portal/contact">
          Ask support
        </ButtonLink>
      }
    >
      A result must hold every word. Try fewer words, or other ones.
    </Empty>
  );
  return (
    <Stack className="panel">
      <Filters>
        <SearchFilter
          name="search"
          label="Search documents, tutorials and FAQ"
          placeholder="Words, an operation or a return code"
        />
      </Filters>
      {enabled && (
        <PagedList query={found} empty={empty}>
          {(results) => (
            <Stack component="ul" m={0} p={0} aria-label="Search results">
              {results.map((result) => (
                <Entry
                  key={result.document?.id ?? result.guid ?? result.chapter}
                  result={result}
                  words={searchWords(search).map(patternOf)}
                />
              ))}
            </Stack>
          )}
        </PagedList>
      )}
    </Stack>
  );
}
