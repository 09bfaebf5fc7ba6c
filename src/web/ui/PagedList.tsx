import { Group, Pagination, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../contract/paging.ts';
import { formatCount } from '../../domain/format-count.ts';
import { Loaded } from './Loaded.tsx';
import { useSearchParams } from './search-params.ts';

interface PagerProps {
  page: Page<unknown>;
  /** For a list inside a drawer, which does not keep its page number in the URL. */
  onPage?(page: number): void;
}

export function Pager({
  page: { docs, totalDocs, page, totalPages, pagingCounter, offset },
  onPage,
}: PagerProps): ReactNode {
  const [, setParams] = useSearchParams();
  return (
    <Group justify="space-between" gap="xs">
      <Text size="sm" c="dimmed">
        {docs.length > 0 ? `${formatCount(pagingCounter)}–${formatCount(offset + docs.length)}` : 'None on this page,'}{' '}
        of {formatCount(totalDocs)}
      </Text>
      {(totalPages > 1 || page > 1) && (
        <Pagination
          total={totalPages}
          value={page}
          siblings={0}
          gap={4}
          onChange={onPage ?? ((next) => setParams({ page: String(next) }))}
          getControlProps={(control) => ({ 'aria-label': `${control} page` })}
        />
      )}
    </Group>
  );
}

interface Props<Row> extends Pick<PagerProps, 'onPage'> {
  query: UseQueryResult<Page<Row>>;
  empty: ReactNode;
  children(rows: Row[]): ReactNode;
}

export function PagedList<Row>({ query, empty, onPage, children }: Props<Row>): ReactNode {
  return (
    <Loaded query={query}>
      {(page) =>
        page.totalDocs === 0 ? (
          empty
        ) : (
          <>
            {children(page.docs)}
            <Pager page={page} onPage={onPage} />
          </>
        )
      }
    </Loaded>
  );
}
