import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { requirementRoutes } from '../../../contract/requirements.ts';
import { acceptedVersions, describeUnmet, type Requirements } from '../../../domain/checks/requirements.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useActiveCountry, useMay } from '../../api/use-profile.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { isSameInput } from '../../ui/form/compare-input.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { RequirementFacts } from '../site/RequirementFacts.tsx';
import { packsCanChange, type StatusItem } from './statuses.tsx';
import { UnmetList } from './UnmetList.tsx';

function NoVersionLeft(): ReactNode {
  return (
    <Notice tone="warn" title="The end date of every interface version has passed">
      No run can meet these requirements. Please contact the national organisation.
    </Notice>
  );
}

/** A step keeps the call that passed it, so only new packs can bring it to another interface version. */
function RenewButton({ item, accepted }: { item: StatusItem; accepted: string[] }): ReactNode {
  const names = [...new Set(item.unmet.interfaceVersions.flatMap(({ usedBy }) => usedBy))];
  if (!useMay(baselineRoutes.renewCase) || names.length === 0) return null;
  async function renew(): Promise<void> {
    const packageId = item.baselineTestPackage.id;
    for (const testCase of names) await api(baselineRoutes.renewCase, { body: { packageId, testCase } });
  }
  return (
    <Group mt="xs">
      <ConfirmButton
        label={`Repeat with ${accepted.join(' or ')}`}
        size="xs"
        title="Get new packs for what used another version?"
        consequence={`${names.join(', ')} will start again with new packs, also for a country that shares this run and has not submitted it. Their screenshots are removed. Your next download contains these packs. Everything else keeps its verdicts.`}
        action={renew}
      />
    </Group>
  );
}

function Progress({ item, frozen }: { item: StatusItem; frozen: Requirements }): ReactNode {
  const isOpen = packsCanChange(item);
  const accepted = acceptedVersions(frozen, new Date());
  if (isOpen && accepted.length === 0) return <NoVersionLeft />;
  // The questions are answered with the submission, so nothing on this page could remove them from the list.
  const unmet = { ...item.unmet, questions: [] };
  const questions = item.unmet.questions.length > 0 && ' You answer the questions when you submit the protocol.';
  if (describeUnmet(unmet).length > 0)
    return (
      <Notice tone={isOpen ? 'info' : 'warn'} title={isOpen ? 'Still missing' : 'Missing in the submission'}>
        <UnmetList unmet={unmet} />
        {isOpen && <RenewButton item={item} accepted={accepted} />}
      </Notice>
    );
  if (!isOpen) return <Notice tone="good">The submission meets these requirements.</Notice>;
  return item.grading.verdict === 'PASSED' ? (
    <Notice tone="good">This run meets these requirements.{questions}</Notice>
  ) : (
    <Notice tone="info">Only the test cases are still missing.{questions}</Notice>
  );
}

function OfBaseline({ item, today }: { item: StatusItem; today: Requirements }): ReactNode {
  const frozen = item.requirements;
  return (
    <>
      {frozen ? (
        <>
          <RequirementFacts requirements={frozen} />
          <Progress item={item} frozen={frozen} />
        </>
      ) : (
        <Text size="sm">This baseline started before the checks were introduced, so it needs only the test cases.</Text>
      )}
      {!isSameInput(frozen, today) && (
        <details>
          <summary>A new baseline test pack has other requirements</summary>
          <Stack pt="sm">
            <RequirementFacts requirements={today} />
          </Stack>
        </details>
      )}
    </>
  );
}

export function RequirementsPanel({ item }: { item: StatusItem | undefined }): ReactNode {
  const countryName = useActiveCountry()?.countryName ?? 'the country';
  const query = useApi(requirementRoutes.ofActiveCountry, {});
  const keeper = item ? `${item.productName} ${item.productVersion}` : 'A baseline';
  const lead = `These requirements come in addition to the test cases. ${keeper} keeps those that it started under.`;
  return (
    <Panel title={`What ${countryName} requires`} lead={lead}>
      <Loaded query={query}>
        {(today) =>
          item ? (
            <OfBaseline item={item} today={today} />
          ) : (
            <>
              <RequirementFacts requirements={today} />
              {acceptedVersions(today, new Date()).length === 0 && <NoVersionLeft />}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
