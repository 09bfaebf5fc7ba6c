import { Group, Stack, Text, Title } from '@mantine/core';
import { IconHelp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Filters, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import classes from './articles.module.css';

function Answer({ guid }: { guid: string }): ReactNode {
  return (
    <>
      <Text>
        <TextLink search={{ question: undefined }}>Back to questions</TextLink>
      </Text>
      <Loaded query={useApi(articleRoutes.answer, { params: { guid } })}>
        {({ title, category, content }) => (
          <Panel title={title} lead={category}>
            <Markdown>{content}</Markdown>
          </Panel>
        )}
      </Loaded>
    </>
  );
}

function Questions(): ReactNode {
  const [params] = useSearchParams();
  const categories = plainOptions(useApi(articleRoutes.categories, {}).data);
  const found = useApi(
    articleRoutes.searchFaq,
    { body: { text: params.search, category: params.category, page: pageNumber(params.page) } },
    KEEP_ROWS,
  );
  const empty = (
    <Empty
      icon={IconHelp}
      title="No answer matches"
      action={
        <ButtonLink variant="default" to="/portal/faq">
          All questions
        </ButtonLink>
      }
    >
      Try other words, or ask support below.
    </Empty>
  );
  return (
    <Stack className="panel">
      <Filters>
        <SearchFilter name="search" label="Search" placeholder="Words, or a return code" />
        <SelectFilter name="category" label="Category" unset="All questions" options={categories} />
      </Filters>
      <PagedList query={found} empty={empty}>
        {(rows) => (
          <ul className={classes.entries} aria-label="Questions">
            {rows.map(({ guid, title, category, content }) => (
              <li key={guid}>
                <Text size="xs" c="dimmed">
                  {category}
                </Text>
                <Title order={2} size="h3" mb={4}>
                  <TextLink search={{ question: guid }}>{title}</TextLink>
                </Title>
                <Text component="div" size="sm">
                  <Markdown maxBlocks={1}>{content}</Markdown>
                </Text>
              </li>
            ))}
          </ul>
        )}
      </PagedList>
    </Stack>
  );
}

export function FaqPage(): ReactNode {
  const [{ question }] = useSearchParams();
  return (
    <Page width="text" title="FAQ" lead="Answers about access, scanners, testing and every return code.">
      {question ? <Answer guid={question} /> : <Questions />}
      <Group gap="sm">
        <Text>Not what you were looking for?</Text>
        <ButtonLink variant="default" to="/portal/contact">
          Ask support
        </ButtonLink>
      </Group>
    </Page>
  );
}
