import { Group, Stack } from '@mantine/core';
import { IconNews } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type ArticleKind, articleRoutes } from '../../../contract/articles.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Filters, SearchFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { useCountryNames } from '../site/CountriesField.tsx';
import { type Article, ArticleForm } from './ArticleForm.tsx';
import { NewsletterStatus, SendNewsletterButton } from './Newsletter.tsx';

function Actions({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const { title, canBeMailed } = article;
  const params = { id: article.id };
  return (
    <Group gap={6} w="max-content" maw="100%">
      <DialogButton label="Edit" aria-label={`Edit ${title}`} title={title} size="compact-sm" width="xl">
        {(close) => <ArticleForm kind={kind} row={article} onDone={close} />}
      </DialogButton>
      <ConfirmButton
        label="Delete"
        aria-label={`Delete ${title}`}
        title={`Delete ${title}?`}
        size="compact-sm"
        consequence="It will be deleted permanently. To hide it temporarily, make it a draft instead."
        action={() => api(articleRoutes.remove, { params })}
      />
      {canBeMailed && <SendNewsletterButton {...article} />}
    </Group>
  );
}

const FIRST_STEP: Record<ArticleKind, string> = {
  NEWS: 'Write a news item and publish it. Suppliers then see it on Home.',
  FAQ: 'Add an answer and publish it. Suppliers then see it in the FAQ.',
};

function ArticlesPage({ kind, title, addLabel }: { kind: ArticleKind; title: string; addLabel: string }): ReactNode {
  const [params] = useSearchParams();
  const list = useApi(
    articleRoutes.list,
    { q: { kind, search: params.search, page: pageNumber(params.page), limit: 20 } },
    KEEP_ROWS,
  );
  const isAdmin = useIsAdmin();
  const countryNames = useCountryNames();
  const add = (
    <DialogButton label={addLabel} title={addLabel} variant="filled" width="xl">
      {(close) => <ArticleForm kind={kind} onDone={close} />}
    </DialogButton>
  );
  const empty = (
    <Empty icon={IconNews} title="No data available" action={add}>
      {params.search ? 'Nothing matches your search. Try other words, or clear the search.' : FIRST_STEP[kind]}
      {!isAdmin && ' Only items for your own countries are listed. Administrators edit the others.'}
    </Empty>
  );
  const details = ({ category, lastEditedByAlt, updatedAt }: Article): string =>
    [category, lastEditedByAlt ? `Edited by ${lastEditedByAlt} on ${formatDate(updatedAt)}` : 'Built in, not edited']
      .filter(Boolean)
      .join(' · ');
  return (
    <Page
      title={title}
      lead={
        isAdmin
          ? 'Upgrades of the portal update the built-in items, except those that you have edited.'
          : 'The news for your countries. Only subscribers can get them by mail. To reach every supplier, send a service notice.'
      }
      actions={add}
    >
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Words in the title or text" />
        </Filters>
        <PagedList query={list} empty={empty}>
          {(rows) => (
            <DataTable
              label={title}
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Title',
                  cell: (row) => (
                    <>
                      <Captioned caption={details(row)}>
                        <b>{row.title}</b>
                      </Captioned>
                      <NewsletterStatus {...row} />
                    </>
                  ),
                },
                { header: 'Countries', cell: ({ countries }) => countryNames(countries) },
                {
                  header: 'Status',
                  fit: true,
                  cell: ({ isPublished }) => (
                    <Status tone={isPublished ? 'good' : 'idle'}>{isPublished ? 'Published' : 'Draft'}</Status>
                  ),
                },
                { header: 'Actions', fit: true, cell: (row) => <Actions kind={kind} article={row} /> },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}

export const NewsConsolePage = (): ReactNode => <ArticlesPage kind="NEWS" title="News" addLabel="Write a news item" />;
export const FaqConsolePage = (): ReactNode => <ArticlesPage kind="FAQ" title="FAQ" addLabel="Add an answer" />;
