import { Button, Group, Stack, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { checkRoutes } from '../../../contract/checks.ts';
import { describeShown } from '../../../domain/checks/shown-choices.ts';
import { useAction } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { TextLink } from '../../ui/links.tsx';
import { ErrorNotice, Notice, Status } from '../../ui/tones.tsx';
import { useScreenshots } from '../screenshots/use-screenshots.ts';
import { isAlertIdTooShort, isReady, type OpenPack, toReport } from './answers-state.ts';
import { ViewTitle } from './ViewTitle.tsx';

function ChoiceCell({ choice }: OpenPack): ReactNode {
  if (!choice) return <Status tone="warn">Not chosen</Status>;
  if (isAlertIdTooShort(choice)) return <Status tone="warn">The alert ID is too short</Status>;
  const report = toReport(choice);
  return `${describeShown(report)}${report.shown === 'UNKNOWN' && !report.alertId ? ', without an alert ID' : ''}`;
}

/** Shows all choices once more, and sends the one report. */
export function AnswersOverview({ packageId, packs }: { packageId: string; packs: OpenPack[] }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useAction(checkRoutes.report);
  const screenshots = useScreenshots(packageId).data?.filter(({ testCase }) => testCase === 'ANSWERS');
  const unfinished = packs.filter((pack) => !isReady(pack)).map(({ step }) => step);
  const reports = packs.flatMap(({ label: { serialNumber }, choice }) =>
    choice ? [{ serialNumber, ...toReport(choice) }] : [],
  );
  return (
    <Stack gap="sm">
      <ViewTitle>Check your choices, then send the report</ViewTitle>
      <DataTable
        label="Your choices"
        narrow
        rows={packs}
        rowKey={({ step }) => step}
        columns={[
          { header: 'Pack', fit: true, cell: ({ step }) => <TextLink search={{ label: step }}>Pack {step}</TextLink> },
          { header: 'Serial number', cell: ({ label }) => <code>{label.serialNumber}</code> },
          {
            header: 'G110',
            cell: ({ graded }) =>
              graded?.arrived ? (
                <Status tone="info" icon={IconSend}>
                  Arrived
                </Status>
              ) : (
                <Status tone="warn">Not arrived</Status>
              ),
          },
          { header: 'Your software showed', cell: (pack) => <ChoiceCell {...pack} /> },
          {
            header: 'Screenshots',
            fit: true,
            cell: ({ step }) => screenshots?.filter((screenshot) => screenshot.step === step).length,
          },
        ]}
      />
      <ErrorNotice error={error} title="The report was not accepted. Your choices are kept" />
      {isSuccess ? (
        <Notice tone="info">The report was accepted. Its results will appear here.</Notice>
      ) : (
        <Group gap="sm">
          <Button
            disabled={unfinished.length > 0}
            loading={isPending}
            onClick={() => mutate({ body: { packageId, reports } })}
          >
            Send the report
          </Button>
          <Text size="sm" c="dimmed" flex="1 1 240px">
            {unfinished.length > 0
              ? `First finish ${unfinished.join(', ')}.`
              : 'The report is judged only once. Another attempt needs new packs.'}
          </Text>
        </Group>
      )}
    </Stack>
  );
}
