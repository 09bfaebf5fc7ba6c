import { Grid, Group, Stack, Text, Title } from '@mantine/core';
import { IconFilesOff, IconNews } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { documentRoutes } from '../../../contract/documents.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { useProfile } from '../accounts/use-profile.ts';
import classes from '../content/content.module.css';
import { DocumentDownload } from '../content/DocumentDownload.tsx';
import { FirstSteps } from './FirstSteps.tsx';
import { TourVideo } from './TourVideo.tsx';

const NEWS_SHOWN = 5;
const DOCUMENTS_SHOWN = 2;
const HIGH_PRIORITY = 3;

function News(): ReactNode {
  const [{ news }] = useSearchParams();
  const query = useApi(articleRoutes.topNews, { q: {} });
  const more = !news && (query.data?.length ?? 0) > NEWS_SHOWN && (
    <TextLink search={{ news: 'all' }}>All news</TextLink>
  );
  return (
    <Panel title="Latest news" actions={more}>
      <Loaded query={query}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconNews} title="There is no news for your country" />
          ) : (
            <ul className={classes.entries}>
              {items
                .slice(0, news ? undefined : NEWS_SHOWN)
                .map(({ id, title, content, publishedAt, sortingPriority }) => (
                  <li key={id}>
                    <Group gap="xs" mb={2}>
                      <Title order={3}>{title}</Title>
                      {sortingPriority === HIGH_PRIORITY && <Status tone="warn">Important</Status>}
                      <Text size="xs" c="dimmed" ml="auto">
                        {publishedAt && formatDate(publishedAt)}
                      </Text>
                    </Group>
                    <Text component="div" size="sm">
                      <Markdown>{content}</Markdown>
                    </Text>
                  </li>
                ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function LatestDocuments(): ReactNode {
  return (
    <Panel title="Latest documents" actions={<TextLink to="/portal/documentation">All documents</TextLink>}>
      <Loaded query={useApi(documentRoutes.list, {})}>
        {(documents) =>
          documents.length === 0 ? (
            <Empty icon={IconFilesOff} title="No data available" />
          ) : (
            documents
              .toSorted((a, b) => b.docPublishedAt.localeCompare(a.docPublishedAt))
              .slice(0, DOCUMENTS_SHOWN)
              .map((document) => (
                <Group key={document.id} wrap="nowrap" justify="space-between">
                  <Stack gap={0} flex={1}>
                    <Text size="sm" fw={600}>
                      {document.docTitle}
                    </Text>
                    <Text size="xs" c="dimmed">
                      {formatDate(document.docPublishedAt)}
                    </Text>
                  </Stack>
                  <DocumentDownload document={document} />
                </Group>
              ))
          )
        }
      </Loaded>
    </Panel>
  );
}

export function HomePage(): ReactNode {
  const name = useProfile().data?.firstName;
  return (
    <Page
      title={name ? `Welcome, ${name}` : 'Welcome'}
      lead="From here to a certificate for your software."
      actions={<ButtonLink to="/portal/tutorials">Start the tutorials</ButtonLink>}
    >
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 5 }}>
          <Stack gap="lg">
            <FirstSteps />
            <LatestDocuments />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Stack gap="lg">
            <Panel title="The portal in half a minute">
              <TourVideo />
            </Panel>
            <News />
          </Stack>
        </Grid.Col>
      </Grid>
    </Page>
  );
}
