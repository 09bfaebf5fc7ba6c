import { Stack } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ACTIVITY_KIND_LABELS, activityRoutes } from '../../../contract/activity.ts';
import { fullName } from '../../../contract/company.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { teamRoutes } from '../../../contract/team.ts';
import { keysOf } from '../../../contract/vocabulary.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { type Column, DataTable } from '../../ui/DataTable.tsx';
import { Filters, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';

type Entry = RouteAnswer<typeof activityRoutes.list>['docs'][number];

function Actor({ actor, actorName, byToken }: Entry): ReactNode {
  const name = actorName ?? actor;
  return (
    <Captioned caption={[actorName && actor, byToken && 'with an API token'].filter(Boolean).join(', ')}>
      {actor.includes('@') ? <TextLink search={{ actor, page: undefined }}>{name}</TextLink> : name}
    </Captioned>
  );
}

const COLUMNS: Column<Entry>[] = [
  { header: 'Time', fit: true, cell: ({ at }) => formatDateTime(at) },
  { header: 'Who', cell: (entry) => <Actor {...entry} /> },
  { header: 'What', cell: ({ text }) => text },
  { header: 'Area', fit: true, cell: ({ kind }) => ACTIVITY_KIND_LABELS[kind] },
];

export function ActivityPage(): ReactNode {
  const [{ actor, kind, page }] = useSearchParams();
  const query = { actor, kind: oneOf(keysOf(ACTIVITY_KIND_LABELS), kind), page: String(pageNumber(page)), limit: '25' };
  const activity = useApi(activityRoutes.list, { query }, KEEP_ROWS);
  const members = useApi(teamRoutes.list, {}).data?.members ?? [];
  const people = {
    ...(actor && { [actor]: actor }),
    ...Object.fromEntries(members.map((member) => [member.email, fullName(member)])),
  };
  const showAll = (
    <ButtonLink variant="default" to="/portal/activity">
      Show all activity
    </ButtonLink>
  );
  const empty = actor || kind ? { title: 'No entry matches', action: showAll } : { title: 'Nothing has happened yet' };
  return (
    <Page
      title="Activity"
      lead="Who did what in your company, newest first. Calls to the sandbox have their own log."
      actions={
        <ButtonLink variant="default" to="/portal/team">
          See the team
        </ButtonLink>
      }
    >
      <Stack className="panel">
        <Filters>
          <SelectFilter name="actor" label="Who" options={people} unset="Everyone" />
          <SelectFilter name="kind" label="Area" options={ACTIVITY_KIND_LABELS} />
        </Filters>
        <PagedList query={activity} empty={<Empty icon={IconHistory} {...empty} />}>
          {(rows) => <DataTable label="Activity" wide rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
        </PagedList>
      </Stack>
    </Page>
  );
}
