import { NativeSelect, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { documentRoutes } from '../../../contract/documents.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { TEST_CASES } from '../../../domain/baseline/test-cases.ts';
import { useApi } from '../../api/queries.ts';
import { useActiveCountry } from '../../api/use-profile.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { CallDrawer } from '../call-log/CallDrawer.tsx';
import { DocumentDownload } from '../documents/DocumentDownload.tsx';
import { PackDrawer } from '../test-packs/PackDrawer.tsx';
import { BaselineLinks } from './BaselineLinks.tsx';
import { BaselineSetCard } from './BaselineSetCard.tsx';
import { CertificationCard } from './CertificationCard.tsx';
import { RequirementsPanel } from './RequirementsPanel.tsx';
import type { StatusItem } from './statuses.tsx';
import { TestRun } from './TestRun.tsx';

const required = (needed: boolean): string => (needed ? 'Required' : '–');

function CaseTable(): ReactNode {
  return (
    <DataTable
      label="Test cases"
      compact
      rows={TEST_CASES}
      rowKey={({ code }) => code}
      columns={[
        { header: 'Test case', cell: ({ code, title }) => `${code} ${title}` },
        { header: 'Pharmacy and hospital', cell: ({ forPharmacies }) => required(forPharmacies) },
        { header: 'Wholesaler', cell: ({ forWholesalers }) => required(forWholesalers) },
      ]}
    />
  );
}

function BaselineSteps({ items }: { items: StatusItem[] }): ReactNode {
  const [params, setParams] = useSearchParams();
  // A colleague's new baseline must not replace the one whose step is open, because a message may be half written.
  const [shownId, setShownId] = useState<string>();
  const current =
    items.find((item) => item.baselineTestPackage.id === params.package) ??
    items.find((item) => params.step && item.id === shownId) ??
    items[0];
  if (current?.id !== shownId) setShownId(current?.id);
  const documents = useApi(documentRoutes.baseline, {});
  const packageId = current?.baselineTestPackage.id;
  const choices = items.map((item) => ({
    value: item.baselineTestPackage.id,
    label: `${item.productName} ${item.productVersion}`,
  }));
  const chooser = items.length > 1 && (
    <NativeSelect
      size="sm"
      label="Product version"
      maw={280}
      data={choices}
      value={packageId}
      onChange={({ target }) => setParams({ package: target.value })}
    />
  );
  const waiting = (
    <Text size="sm" c="dimmed">
      Generate a baseline test pack in step 2 first.
    </Text>
  );
  return (
    <>
      <RequirementsPanel item={current} />
      <Panel
        title="1. Run the relevant test cases"
        lead="Practise with ordinary test packs first. Nothing that you do there is graded."
        actions={
          <>
            <DialogButton label="Which cases do I need?" title="Test cases" width="lg">
              {() => <CaseTable />}
            </DialogButton>
            <ButtonLink variant="default" to="/portal/testing">
              Go to Test & Fix
            </ButtonLink>
          </>
        }
      />
      <Panel
        title="2. Download a baseline test pack"
        lead="It contains the packs for every step. A changed or different product needs a new baseline test pack."
        actions={chooser}
      >
        <BaselineSetCard items={items} current={current} />
      </Panel>
      <Panel
        title="3. Read the baseline protocol"
        lead="This is what you will submit. In the online form, most of it is filled in for you."
        actions={
          <Loaded query={documents} minor>
            {(list) =>
              list.map((document) => (
                <DocumentDownload key={document.id} document={document} label={document.docTitle} />
              ))
            }
          </Loaded>
        }
      />
      <Panel
        title="4. Execute the tests and review the logs"
        lead="The results update as your calls arrive. Open a step or a check to see its packs and the expected result."
      >
        {current ? <TestRun key={packageId} packageId={current.baselineTestPackage.id} item={current} /> : waiting}
      </Panel>
      <Panel
        title="5. Conclude by submitting the protocol"
        lead="The protocol is sent to the national organisation, with the log as evidence."
      >
        {items.length > 0 ? items.map((item) => <CertificationCard key={item.id} item={item} />) : waiting}
      </Panel>
    </>
  );
}

export function BaselinePage(): ReactNode {
  const active = useActiveCountry();
  const rule = useApi(siteRoutes.countries, {}).data?.find(({ code }) => code === active?.country)?.baseline;
  const items = useApi(baselineRoutes.list, {});
  return (
    <Page
      title="Baseline Testing"
      actions={<BaselineLinks />}
      lead={`Five steps from a working client to a certificate${active ? ` for ${active.countryName}` : ''}.`}
    >
      {rule === 'OPTIONAL' && (
        <Notice tone="info">In {active?.countryName}, baseline testing is recommended but optional.</Notice>
      )}
      {rule === 'NONE' ? (
        <Notice tone="info" title={`${active?.countryName} does not take part in baseline testing`}>
          You do not need a baseline test for this country. You can still use{' '}
          <TextLink to="/portal/testing">Test & Fix</TextLink>, or{' '}
          <TextLink to="/portal/profile">switch to another country</TextLink>.
        </Notice>
      ) : (
        <Loaded query={items}>{(list) => <BaselineSteps items={list} />}</Loaded>
      )}
      <CallDrawer />
      <PackDrawer />
    </Page>
  );
}
