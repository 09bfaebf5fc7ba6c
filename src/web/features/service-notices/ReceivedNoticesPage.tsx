import { Stack } from '@mantine/core';
import { IconSpeakerphone } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { serviceNoticeRoutes } from '../../../contract/service-notices.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Empty } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { ReceivedNotice } from './ReceivedNotice.tsx';

export function ReceivedNoticesPage(): ReactNode {
  const page = String(pageNumber(useSearchParams()[0].page));
  const query = useApi(serviceNoticeRoutes.own, { query: { page } }, KEEP_ROWS);
  return (
    <Page
      width="text"
      title="Service notices"
      lead="What your countries have told all of their suppliers. They see who has acknowledged a notice."
    >
      <Stack className="panel">
        <PagedList query={query} empty={<Empty icon={IconSpeakerphone} title="No service notices yet" />}>
          {(rows) => rows.map((notice) => <ReceivedNotice key={notice.id} {...notice} />)}
        </PagedList>
      </Stack>
    </Page>
  );
}
