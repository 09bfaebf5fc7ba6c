import { Stack } from '@mantine/core';
import { IconBarcode } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import type { Label } from '../../../domain/label.ts';
import { SCENARIOS, STANDARD_SCENARIOS } from '../../../domain/scenarios.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { Captioned } from '../../ui/Captioned.tsx';
import { CopyText } from '../../ui/code.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { Filters, SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { PackStateBadge } from '../../ui/PackStateBadge.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { oneOf, pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { SampleUserChoice } from '../credentials/SampleUserChoice.tsx';
import { SendFromRow } from '../try-call/SendRequest.tsx';
import { useSampleRequest } from './use-sample-request.ts';

const SCENARIO_OPTIONS = STANDARD_SCENARIOS.map((value) => ({ value, label: SCENARIOS[value].purpose }));

function ProductCode({ scheme, productCode, nhrn }: Label): ReactNode {
  return (
    <Captioned caption={nhrn ? `${scheme}, NHRN ${nhrn}` : scheme}>
      <code>{productCode}</code>
    </Captioned>
  );
}

export function PackList({ packageId, setName }: { packageId: string; setName: string }): ReactNode {
  const [params] = useSearchParams();
  const q = {
    packageId,
    scenario: oneOf(STANDARD_SCENARIOS, params.scenario),
    serial: params.serial,
    page: pageNumber(params.page),
    limit: 20,
  };
  const sampleRequest = useSampleRequest(setName);
  const clear = (
    <ButtonLink variant="default" search={{ scenario: undefined, serial: undefined }}>
      Clear the filters
    </ButtonLink>
  );
  return (
    <Stack>
      <Filters>
        <SearchFilter name="serial" label="Search" placeholder="A complete serial number" />
        <SelectFilter name="scenario" label="Scenario" options={SCENARIO_OPTIONS} />
        <SampleUserChoice />
      </Filters>
      <PagedList
        query={useApi(testPackRoutes.packs, { q }, KEEP_ROWS)}
        empty={
          <Empty icon={IconBarcode} title="No pack matches" action={clear}>
            {q.serial || !q.scenario
              ? 'To search, enter a complete serial number. Upper and lower case must match, as they must in a call.'
              : 'This set is older than this scenario. Generate another set to get such packs.'}
          </Empty>
        }
      >
        {(rows) => (
          <DataTable
            label="Packs"
            wide
            rows={rows}
            rowKey={({ serialNumber }) => serialNumber}
            columns={[
              {
                header: 'What it is for',
                cell: ({ scenario }) => <Captioned caption={scenario}>{SCENARIOS[scenario].purpose}</Captioned>,
              },
              {
                header: 'Serial number',
                fit: true,
                cell: ({ serialNumber }) => (
                  <TextLink search={{ pack: serialNumber }}>
                    <code>{serialNumber}</code>
                  </TextLink>
                ),
              },
              { header: 'Product code', fit: true, cell: (pack) => <ProductCode {...pack} /> },
              { header: 'Batch', fit: true, cell: ({ batchId }) => <code>{batchId}</code> },
              { header: 'Expiry', fit: true, cell: ({ expiryDate }) => <code>{expiryDate}</code> },
              { header: 'State now', fit: true, cell: (pack) => <PackStateBadge {...pack} /> },
              {
                header: 'Request',
                fit: true,
                cell: (pack) => (
                  <Stack gap={4} align="stretch">
                    <SendFromRow xml={sampleRequest('G110', pack)} label={`Send G110 for ${pack.serialNumber}`} />
                    <CopyText text={sampleRequest('G110', pack)} label={`Copy G110 for ${pack.serialNumber}`}>
                      Copy G110
                    </CopyText>
                  </Stack>
                ),
              },
            ]}
          />
        )}
      </PagedList>
    </Stack>
  );
}
