import { Group, Stack, Text, Title } from '@mantine/core';
import { IconChartBar } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { callLogRoutes, SUMMARISED_CALLS } from '../../../contract/call-log.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { CAUSES } from '../../../domain/diagnosis/causes.ts';
import { countOf, formatCount } from '../../../domain/format-count.ts';
import { OUTCOMES, type Outcome } from '../../../domain/return-codes.ts';
import { formatDateTime, MINUTE } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Bar } from '../../ui/Bar.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { focusMain } from '../../ui/focus-main.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import { NO_FILTERS } from './LogFilters.tsx';
import { OUTCOME_LABELS } from './ReturnCode.tsx';
import classes from './summary.module.css';

type Summary = RouteAnswer<typeof callLogRoutes.summary>;

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

const WARNING_TEXTS: Record<Summary['warnings'][number]['habit'], { title(count: number): string; advice: string }> = {
  RESULT_NOT_FETCHED: {
    title: (count) => `The result of ${count === 1 ? 'a bulk' : `${formatCount(count)} bulks`} was never fetched`,
    advice: 'The acknowledgement says only that a bulk was received. Fetch each pack’s answer with G188 or G196.',
  },
  REFUSED_REQUEST_REPEATED: {
    title: (count) => `The same refused request was sent ${formatCount(count)} times`,
    advice:
      'The answer will not change, and each attempt may raise another alert. Show the refusal to the user instead.',
  },
  WRONG_PASSWORD_REPEATED: {
    title: (count) => `A refused login or wrong password was sent ${formatCount(count)} times`,
    advice:
      'The fourth wrong password in a row locks the user. Stop after the first refusal, and ask for the correct password.',
  },
};

/** The chart is drawn with CSS, because the console's chart library is larger than this whole page. */
function Timeline({ periods, periodMs }: Summary): ReactNode {
  const tallest = Math.max(...periods.map((period) => sum(OUTCOMES.map((outcome) => period[outcome]))));
  const totalOf = (outcome: Outcome): number => sum(periods.map((period) => period[outcome]));
  const timeOf = (start: string, plus = 0): string =>
    formatDateTime(new Date(Date.parse(start) + plus), { seconds: periodMs < MINUTE });
  const describe = (period: Summary['periods'][number]): string =>
    `${timeOf(period.start)}: ${OUTCOMES.map((outcome) => `${OUTCOME_LABELS[outcome]} ${period[outcome]}`).join(', ')}`;
  return (
    <Stack gap={6}>
      <Title order={3}>Calls over time</Title>
      <div className={classes.legend}>
        {OUTCOMES.map((outcome) => (
          <span key={outcome}>
            <span className={classes.swatch} data-outcome={outcome} />
            {OUTCOME_LABELS[outcome]} <strong>{formatCount(totalOf(outcome))}</strong>
          </span>
        ))}
      </div>
      <Text size="xs" c="dimmed" mt={6}>
        {countOf(tallest, 'call')}
      </Text>
      <div className={classes.plot}>
        {periods.map((period) => (
          <div key={period.start} className={classes.column} role="img" title={describe(period)}>
            {OUTCOMES.map((outcome) => (
              <div key={outcome} data-outcome={outcome} style={{ height: `${(100 * period[outcome]) / tallest}%` }} />
            ))}
          </div>
        ))}
      </div>
      <Group justify="space-between" fz="xs" c="dimmed">
        <span>{timeOf(periods[0]?.start ?? '')}</span>
        <span>{timeOf(periods.at(-1)?.start ?? '', periodMs)}</span>
      </Group>
      {sum(OUTCOMES.map(totalOf)) >= SUMMARISED_CALLS && (
        <Text size="sm" c="dimmed">
          The summary covers the newest {formatCount(SUMMARISED_CALLS)} calls.
        </Text>
      )}
    </Stack>
  );
}

function Causes({ causes }: Summary): ReactNode {
  const most = causes[0]?.count;
  return (
    <Stack gap={6}>
      <Title order={3}>Causes</Title>
      {most === undefined ? (
        <Text size="sm" c="dimmed">
          No scanner or software fault was found.
        </Text>
      ) : (
        <DataTable
          label="Causes by count"
          rows={causes}
          rowKey={({ cause }) => cause}
          columns={[
            {
              header: 'Cause',
              cell: ({ cause, count }) => (
                <>
                  <TextLink search={{ ...NO_FILTERS, tab: undefined, cause }} onClick={focusMain}>
                    {CAUSES[cause].title}
                  </TextLink>
                  <Bar share={count / most} />
                </>
              ),
            },
            { header: 'Count', fit: true, cell: ({ count }) => formatCount(count) },
            { header: 'What to change', cell: ({ cause }) => CAUSES[cause].advice },
          ]}
        />
      )}
    </Stack>
  );
}

export function SetSummary({ packageId }: { packageId: string }): ReactNode {
  return (
    <Loaded query={useApi(callLogRoutes.summary, { q: { packageId } })}>
      {(summary) =>
        summary.periods.length === 0 ? (
          <Empty icon={IconChartBar} title="No calls to summarise yet">
            Send calls with packs from this set. Their outcomes and the causes of failures will appear here.
          </Empty>
        ) : (
          <Stack gap="lg">
            {summary.warnings.map(({ habit, count, nmvsTrxId }) => (
              <Notice key={habit} tone="warn" title={WARNING_TEXTS[habit].title(count)}>
                {WARNING_TEXTS[habit].advice} <TextLink search={{ trx: nmvsTrxId }}>Show the latest call</TextLink>
              </Notice>
            ))}
            <Timeline {...summary} />
            <Causes {...summary} />
          </Stack>
        )
      }
    </Loaded>
  );
}
