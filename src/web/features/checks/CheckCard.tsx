import { Button, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { isJudged } from './answers-state.ts';
import classes from './checks.module.css';
import { clearChoicesOfRun } from './saved-choices.ts';
import { VerdictBadge } from './Verdict.tsx';

interface Props {
  packageId: string;
  grade: CheckGrade;
  mayChange: boolean;
  /** False while the supplier has yet to start the check, so that there is nothing to start again. */
  hasStarted: boolean;
  /** The other country that shares the run, if the check must keep its verdict for that country. */
  keptFor: string | undefined;
  children: ReactNode;
}

/** The steps of ANSWERS have no verdicts before the report, so until then it counts the packs that have arrived. */
function progressOfCheck(grade: CheckGrade): { done: number; text: string } {
  const { check, steps } = grade;
  const awaitsReport = check === 'ANSWERS' && !isJudged(grade);
  const done = steps.filter(({ arrived, verdict }) => (awaitsReport ? arrived : verdict === 'PASSED')).length;
  return { done, text: `${done} of ${steps.length} ${awaitsReport ? 'packs arrived' : 'steps passed'}` };
}

function RenewButton({ packageId, grade: { check, verdict } }: Pick<Props, 'packageId' | 'grade'>): ReactNode {
  const { title } = CHECK_TITLES[check];
  const [, setParams] = useSearchParams();
  const hasPacks = check !== 'CREDENTIALS';
  const consequence = [
    verdict === 'PASSED' && 'This check has passed, and it loses that verdict.',
    `All its steps start again${hasPacks ? ' with new packs' : ''}, and their screenshots are removed.`,
    check === 'ANSWERS' && verdict === 'INCOMPLETE' && 'Your choices so far are deleted.',
    'Each attempt is counted. The test cases and the other checks keep their verdicts.',
  ];
  async function renew(): Promise<void> {
    await api(baselineRoutes.renewCase, { body: { packageId, testCase: check } });
    if (check === 'ANSWERS') clearChoicesOfRun(packageId);
    setParams({ label: undefined });
  }
  return (
    <ConfirmButton
      label={hasPacks ? 'Get new packs' : 'Start again'}
      size="xs"
      title={hasPacks ? `Get new packs for the ${title} check?` : `Start the ${title} check again?`}
      consequence={consequence.filter(Boolean).join(' ')}
      action={renew}
    />
  );
}

/** Opening a check closes the one above it, which can move this one out of the window. */
function keepInView(summary: HTMLElement | null): void {
  summary?.scrollIntoView({ block: 'nearest' });
}

/** One check's summary. The URL says which check is open, and only that one shows `children`. */
export function CheckCard({ packageId, grade, mayChange, hasStarted, keptFor, children }: Props): ReactNode {
  const [params, setParams] = useSearchParams();
  const titleId = useId();
  const { check, required, attempts, steps } = grade;
  const { title, claim } = CHECK_TITLES[check];
  const { done, text } = progressOfCheck(grade);
  const isOpen = params.check?.toUpperCase() === check;
  return (
    <section className={classes.check} aria-labelledby={titleId}>
      <div className={classes.summary} ref={isOpen ? keepInView : undefined}>
        <Stack gap={0} flex="2 1 240px">
          <Group gap="xs" align="baseline">
            <Title order={4} size="h3" id={titleId}>
              {title}
            </Title>
            <Text size="sm" fw={required ? 600 : undefined} c={required ? undefined : 'dimmed'}>
              {required ? 'Required' : 'Optional'}
            </Text>
          </Group>
          <Text size="sm" c="dimmed">
            {claim}.
          </Text>
        </Stack>
        <Stack gap={4} flex="1 1 200px">
          <Text size="sm" role="status">
            {text}, attempt {attempts}
          </Text>
          <Progress value={(100 * done) / (steps.length || 1)} aria-label={`Progress of ${title}`} />
        </Stack>
        <Group w={110}>
          <VerdictBadge {...grade} />
        </Group>
        <Button
          variant={required && grade.verdict !== 'PASSED' && mayChange && !isOpen ? 'filled' : 'default'}
          size="xs"
          w={72}
          aria-expanded={isOpen}
          aria-label={`${isOpen ? 'Hide' : 'Open'} the ${title} check`}
          onClick={() => setParams({ check: isOpen ? undefined : check, label: undefined })}
        >
          {isOpen ? 'Hide' : 'Open'}
        </Button>
      </div>
      {isOpen && (
        <div className={classes.body}>
          {children}
          {mayChange && keptFor && (
            <Text size="sm" c="dimmed">
              This check has passed, and {keptFor} shares this run, so you cannot start it again.
            </Text>
          )}
          {mayChange && hasStarted && !keptFor && (
            <Group justify="flex-end">
              <RenewButton packageId={packageId} grade={grade} />
            </Group>
          )}
        </div>
      )}
    </section>
  );
}
