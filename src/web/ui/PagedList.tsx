import { Group, Pagination, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '../../contract/paging.ts';
import { Loaded } from './Loaded.tsx';

interface Props<Row> {
  query: UseQueryResult<Page<Row>>;
  empty: ReactNode;
  onPage(page: string): void;
  children(rows: Row[]): ReactNode;
}

export function PagedList<Row>({ query, empty, onPage, children }: Props<Row>): ReactNode {
  return (
    <Loaded query={query}>
      {({ docs, totalDocs, page, totalPages, pagingCounter, offset }) =>
        totalDocs === 0 ? (
          empty
        ) : (
          <>
            {children(docs)}
            <Group justify="space-between" gap="xs">
              <Text size="sm" c="dimmed">
                {docs.length > 0
                  ? `${pagingCounter.toLocaleString('en')}–${(offset + docs.length).toLocaleString('en')}`
                  : 'None on this page,'}{' '}
                of {totalDocs.toLocaleString('en')}
              </Text>
              {(totalPages > 1 || page > 1) && (
                <Pagination
                  total={totalPages}
                  value={page}
                  siblings={0}
                  gap={4}
                  onChange={(next) => onPage(String(next))}
                  getControlProps={(control) => ({ 'aria-label': `${control} page` })}
                />
              )}
            </Group>
          </>
        )
      }
    </Loaded>
  );
}
