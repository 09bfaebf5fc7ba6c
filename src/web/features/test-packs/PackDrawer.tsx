import { Box, Group, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { OPERATIONS } from '../../../domain/operations.ts';
import { HIDDEN } from '../../../domain/return-code-names.ts';
import { SCENARIOS } from '../../../domain/scenarios.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { CodeBlock, CodeValue } from '../../ui/code.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { OpenDrawer } from '../../ui/OpenDrawer.tsx';
import { PackStateBadge } from '../../ui/PackStateBadge.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { CallBadges, ShortDiagnosis } from '../call-log/Diagnosis.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { ReturnCode } from '../call-log/ReturnCode.tsx';
import { CurlCommand } from '../credentials/CurlCommand.tsx';
import { SampleUserChoice } from '../credentials/SampleUserChoice.tsx';
import { SendRequest } from '../try-call/SendRequest.tsx';
import { LazyBarcode } from './LazyBarcode.tsx';
import { useSampleRequest } from './use-sample-request.ts';

type Pack = NonNullable<RouteAnswer<typeof testPackRoutes.pack>['pack']>;

const SINGLE_OPERATIONS = OPERATIONS.filter(({ service, action }) => service === 'SinglePack' && action).map(
  ({ code }) => ({ value: code, label: describeOperation(code) }),
);

function purposeOf({ scenario, check }: Pack): string {
  if (scenario === HIDDEN) return 'The ANSWERS check. The state is hidden, because this pack has not been reported.';
  return check ? `The ${check} check` : SCENARIOS[scenario].purpose;
}

function Label({ pack }: { pack: Pack }): ReactNode {
  return (
    <Group align="flex-start" gap="lg">
      <LazyBarcode pack={pack} />
      <Box flex="1 1 280px" miw={0}>
        <Facts
          facts={{
            'What it is for': purposeOf(pack),
            'State now': <PackStateBadge {...pack} />,
            'Product code': <CodeValue>{pack.productCode}</CodeValue>,
            Scheme: pack.scheme,
            'Serial number': <CodeValue>{pack.serialNumber}</CodeValue>,
            Batch: <CodeValue>{pack.batchId}</CodeValue>,
            'Expiry date': <CodeValue>{pack.expiryDate}</CodeValue>,
            NHRN: pack.nhrn && <CodeValue>{pack.nhrn}</CodeValue>,
            'Test set': pack.setName,
          }}
        />
      </Box>
    </Group>
  );
}

function SampleRequest({ pack }: { pack: Pack }): ReactNode {
  const [code, setCode] = useState('G110');
  const xml = useSampleRequest(pack.setName)(code, pack);
  return (
    <>
      <Title order={3}>Sample request</Title>
      <Group>
        <NativeSelect
          size="sm"
          label="Operation"
          data={SINGLE_OPERATIONS}
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <SampleUserChoice />
      </Group>
      {pack.isOfRun ? (
        <Text size="sm">This pack belongs to a baseline or a practice run, so only your own software may send it.</Text>
      ) : (
        <SendRequest xml={xml} operation={code} serial={pack.serialNumber} />
      )}
      <CodeBlock title={describeOperation(code)} text={xml} xml />
      <CurlCommand title="Send it with curl" xml={xml} />
    </>
  );
}

function History({ serial }: { serial: string }): ReactNode {
  const [page, setPage] = useState(1);
  const history = useApi(callLogRoutes.packHistory, { q: { serial, page } }, KEEP_ROWS);
  return (
    <>
      <Title order={3}>History</Title>
      <PagedList
        query={history}
        onPage={setPage}
        empty={
          <Text size="sm" c="dimmed">
            No call has named this pack yet.
          </Text>
        }
      >
        {(rows) => (
          <DataTable
            label="History of this pack"
            rows={rows}
            rowKey={(row) => `${row.nmvsTrxId} ${row.position}`}
            columns={[
              { header: 'Date', fit: true, cell: (row) => formatDateTime(row.startDate, { seconds: true }) },
              {
                header: 'Operation',
                cell: (row) => (
                  <>
                    <TextLink search={{ pack: undefined, trx: row.nmvsTrxId }}>
                      {describeOperation(row.operation)}
                    </TextLink>
                    {row.diagnosis && <ShortDiagnosis diagnosis={row.diagnosis} />}
                    <CallBadges sentByPortal={row.sentByPortal} />
                  </>
                ),
              },
              { header: 'User', fit: true, cell: ({ userId }) => userId && <code>{userId}</code> },
              { header: 'Return code', fit: true, cell: (row) => <ReturnCode {...row} /> },
              {
                header: 'State after',
                fit: true,
                cell: ({ state, reason, serialNumber }) =>
                  state && serialNumber === serial ? <PackStateBadge state={state} reason={reason} /> : 'Not changed',
              },
            ]}
          />
        )}
      </PagedList>
    </>
  );
}

function PackDetails({ serial }: { serial: string }): ReactNode {
  return (
    <Loaded query={useApi(testPackRoutes.pack, { q: { serial } })}>
      {({ pack }) => (
        <Stack>
          {pack ? (
            <Label pack={pack} />
          ) : (
            <Notice tone="warn">None of your sets contains a pack with this serial number.</Notice>
          )}
          <History serial={serial} />
          {pack && pack.state !== HIDDEN && <SampleRequest pack={pack} />}
        </Stack>
      )}
    </Loaded>
  );
}

/** Shows the pack given by the URL parameter `pack`. */
export function PackDrawer(): ReactNode {
  const [{ pack: serial }, setParams] = useSearchParams();
  return (
    serial && (
      <OpenDrawer onClose={() => setParams({ pack: undefined })} title={`Pack ${serial}`}>
        <PackDetails key={serial} serial={serial} />
      </OpenDrawer>
    )
  );
}
