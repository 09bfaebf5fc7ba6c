import { Group, Stack, Text } from '@mantine/core';
import { IconNews } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type ArticleKind, articleDetails, articleRoutes, PRIORITY_LABELS } from '../../../contract/articles.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Filters, SearchFilter } from '../../ui/filters.tsx';
import { CheckboxesField, CheckboxField, RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { MarkdownField } from '../../ui/form/MarkdownField.tsx';
import { countryOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Empty } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';

type Article = RouteAnswer<typeof articleRoutes.list>['docs'][number];

function ArticleForm({ kind, article, onDone }: { kind: ArticleKind; article?: Article; onDone(): void }): ReactNode {
  const form = useApiForm({
    schema: articleDetails,
    defaults: {
      countries: [],
      isPublished: false,
      ...article,
      kind,
      sortingPriority: String(article?.sortingPriority ?? 2) as '2',
    },
    submit: (body) =>
      article ? api(articleRoutes.update, { params: { id: article.id }, body }) : api(articleRoutes.create, { body }),
    onDone,
  });
  return (
    <Form form={form} submitLabel="Save">
      <TextField name="title" label="Title" required />
      {kind === 'FAQ' && (
        <TextField
          name="category"
          label="Category"
          description="Answers with the same category are listed together"
          required
        />
      )}
      <MarkdownField name="content" label="Text" description="In Markdown" rows={9} />
      <CheckboxesField
        name="countries"
        label="Countries"
        description="With none chosen, every country sees it"
        options={countryOptions(useApi(siteRoutes.countries, {}).data)}
      />
      <RadioField name="sortingPriority" label="Priority" options={PRIORITY_LABELS} />
      <CheckboxField
        name="isPublished"
        label="Published"
        description="Otherwise it is a draft, which suppliers do not see"
      />
    </Form>
  );
}

function Actions({ kind, article }: { kind: ArticleKind; article: Article }): ReactNode {
  const { title, isPublished, newsletterSentAt } = article;
  const params = { id: article.id };
  return (
    <Group gap={6} w="max-content" maw="100%">
      <DialogButton label="Edit" aria-label={`Edit ${title}`} title={title} size="compact-sm" width="xl">
        {(close) => <ArticleForm kind={kind} article={article} onDone={close} />}
      </DialogButton>
      <ConfirmButton
        label="Delete"
        aria-label={`Delete ${title}`}
        title={`Delete ${title}?`}
        size="compact-sm"
        consequence="It is gone for good. To hide it for a while, make it a draft instead."
        action={() => api(articleRoutes.remove, { params })}
      />
      {kind === 'NEWS' && isPublished && !newsletterSentAt && (
        <ConfirmButton
          label="Send as newsletter"
          title={`Mail ${title}?`}
          size="compact-sm"
          consequence="It goes to every subscriber in its countries, and can be sent only once."
          action={() => api(articleRoutes.sendNewsletter, { params })}
        />
      )}
    </Group>
  );
}

function ArticlesPage({ kind, title, addLabel }: { kind: ArticleKind; title: string; addLabel: string }): ReactNode {
  const [params, setParams] = useSearchParams();
  const list = useApi(
    articleRoutes.list,
    { q: { kind, search: params.search, page: pageNumber(params.page), limit: 20 } },
    KEEP_ROWS,
  );
  const add = (
    <DialogButton label={addLabel} title={addLabel} variant="filled" width="xl">
      {(close) => <ArticleForm kind={kind} onDone={close} />}
    </DialogButton>
  );
  const details = ({ category, lastEditedByAlt, updatedAt, newsletterSentAt }: Article): string =>
    [
      category,
      lastEditedByAlt ? `Edited by ${lastEditedByAlt} on ${formatDate(updatedAt)}` : 'As shipped',
      newsletterSentAt && `Mailed on ${formatDate(newsletterSentAt)}`,
    ]
      .filter(Boolean)
      .join(' · ');
  return (
    <Page title={title} lead="An upgrade keeps shipped items current, until you edit them." actions={add}>
      <Stack className="panel">
        <Filters>
          <SearchFilter name="search" label="Search" placeholder="Words in the title or text" />
        </Filters>
        <PagedList
          query={list}
          onPage={(page) => setParams({ page })}
          empty={<Empty icon={IconNews} title="No data available" action={add} />}
        >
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
                      <b>{row.title}</b>
                      <Text size="sm" c="dimmed">
                        {details(row)}
                      </Text>
                    </>
                  ),
                },
                { header: 'Countries', cell: ({ countries }) => countries.join(', ') || 'All' },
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
