import { Checkbox, Group, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { OpenDrawer } from '../../ui/OpenDrawer.tsx';
import { PackStateBadge } from '../../ui/PackStateBadge.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { AnswerParts } from './AnswerParts.tsx';
import { CallActions } from './CallActions.tsx';
import { CallDetails } from './CallDetails.tsx';
import { useUserName } from './CallUser.tsx';
import { ItemDiagnosis } from './Diagnosis.tsx';
import { describeOperation } from './describe-operation.ts';
import type { LoggedCall } from './logged-call.ts';
import { ReturnCode } from './ReturnCode.tsx';

function Items({ call }: { call: LoggedCall }): ReactNode {
  const [q, setQ] = useState({ page: 1, failedOnly: false });
  const items = useApi(callLogRoutes.items, { params: { id: call.nmvsTrxId }, q }, KEEP_ROWS);
  const empty = (
    <Text size="sm" c="dimmed">
      {q.failedOnly
        ? `No pack was refused${call.bulk?.hidden ? ', unless its answer is hidden' : ''}.`
        : 'No pack has been processed.'}
    </Text>
  );
  return (
    <>
      <Group justify="space-between">
        <Title order={3}>Packs</Title>
        {call.bulk && (
          <Checkbox
            label="Only refused packs"
            checked={q.failedOnly}
            onChange={({ target }) => setQ({ page: 1, failedOnly: target.checked })}
          />
        )}
      </Group>
      <PagedList query={items} empty={empty} onPage={(page) => setQ({ ...q, page })}>
        {(rows) => (
          <DataTable
            label="Packs of this call"
            rows={rows}
            rowKey={({ position }) => position}
            columns={[
              { header: 'No.', fit: true, cell: ({ position }) => position + 1 },
              { header: 'Process ID', fit: true, cell: ({ operation }) => <code>{operation}</code> },
              {
                header: 'Serial number',
                cell: ({ serialNumber, diagnosis }) => (
                  <>
                    <TextLink search={{ trx: undefined, pack: serialNumber }}>
                      <code>{serialNumber}</code>
                    </TextLink>
                    {call.bulk && <ItemDiagnosis diagnosis={diagnosis} />}
                  </>
                ),
              },
              { header: 'Batch', fit: true, cell: ({ batchId }) => <code>{batchId ?? '–'}</code> },
              { header: 'Return code', fit: true, cell: (item) => <ReturnCode {...item} /> },
              { header: 'State', fit: true, cell: (item) => <PackStateBadge {...item} /> },
            ]}
          />
        )}
      </PagedList>
    </>
  );
}

function OpenCall({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const query = useApi(callLogRoutes.one, { params: { id } });
  const userName = useUserName(query.data?.userId);
  return (
    <OpenDrawer onClose={onClose} title={query.data ? describeOperation(query.data.businessProcessId) : 'Transaction'}>
      <Loaded query={query}>
        {(call) => (
          <CallDetails call={call} userName={userName}>
            <CallActions call={call} />
            {call.sentByPortal && <AnswerParts xml={call.outputData} />}
            {call.itemCount > 0 && <Items call={call} />}
          </CallDetails>
        )}
      </Loaded>
    </OpenDrawer>
  );
}

/** Shows the call given by the URL parameter `trx`. */
export function CallDrawer(): ReactNode {
  const [{ trx }, setParams] = useSearchParams();
  return trx && <OpenCall key={trx} id={trx} onClose={() => setParams({ trx: undefined, raw: undefined })} />;
}
