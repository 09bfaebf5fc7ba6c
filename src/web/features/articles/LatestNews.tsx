import { Group, Text, Title } from '@mantine/core';
import { IconNews } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import classes from './articles.module.css';

const NEWS_SHOWN = 5;
const HIGH_PRIORITY = 3;

export function LatestNews(): ReactNode {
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
