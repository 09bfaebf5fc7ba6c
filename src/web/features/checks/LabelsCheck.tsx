import { Button, Code, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { shownVerdict } from '../../../domain/checks/describe-checks.ts';
import { CopyText } from '../../ui/code.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { TONE_ICONS } from '../../ui/tones.tsx';
import { ScanBarcode } from '../test-packs/LazyBarcode.tsx';
import classes from './answers.module.css';
import { CheckSteps } from './CheckSteps.tsx';
import type { CheckProps } from './check-props.ts';
import { VERDICTS } from './Verdict.tsx';

/** The portal's fonts have no symbols for control characters, so these are shown by name. */
function nameControls(scan: string): string {
  return scan.replaceAll('\u001d', '<GS>').replaceAll('\u001e', '<RS>').replaceAll('\u0004', '<EOT>');
}

function Scan({ step, scan }: { step: string; scan: string }): ReactNode {
  return (
    <Group align="flex-start">
      <ScanBarcode scan={scan} alt={`DataMatrix code of label ${step}`} large />
      <Stack gap="xs" align="flex-start" flex="1 1 240px" miw={0}>
        <Text size="sm">A scanner on a serial port gives these characters:</Text>
        <Code style={{ overflowWrap: 'anywhere' }}>{nameControls(scan)}</Code>
        <CopyText text={scan}>Copy the scan</CopyText>
        <Text size="xs" c="dimmed">
          {'<GS> stands for ASCII 29, <RS> for ASCII 30 and <EOT> for ASCII 4. The copy has the real characters.'}
        </Text>
      </Stack>
    </Group>
  );
}

/** Shows one barcode at a time, so that a scanner cannot read the one beside it. */
export function LabelsCheck({ packageId, plan, grade, mayChange }: CheckProps<'LABELS'>): ReactNode {
  const [params, setParams] = useSearchParams();
  // Kept as state, because a pass must not move the page on before the tester has seen it.
  const [firstUnfinished] = useState(grade.steps.find(({ verdict }) => verdict !== 'PASSED')?.step);
  const index = Math.max(
    0,
    grade.steps.findIndex(({ step }) => step === (params.label?.toUpperCase() ?? firstUnfinished)),
  );
  const next = grade.steps[(index + 1) % grade.steps.length];
  return (
    <>
      <Text size="sm">
        Scan each label with your software, and verify the pack with G110. A step passes when the scheme and all four
        values arrive as they are on the label. You can send a label again.
      </Text>
      <nav className={classes.chooser} aria-label="Labels">
        {grade.steps.map((graded, position) => {
          const { step, verdict } = graded;
          const { tone, label } = VERDICTS[shownVerdict(graded)];
          const IconComponent = TONE_ICONS[tone];
          return (
            <UnstyledButton
              key={step}
              className={classes.chip}
              title={label}
              aria-label={`${step}: ${label}`}
              aria-current={position === index}
              data-tone={verdict === 'NOT_RUN' ? undefined : tone}
              onClick={() => setParams({ label: step })}
            >
              <IconComponent size={16} aria-hidden />
              {step}
            </UnstyledButton>
          );
        })}
      </nav>
      <CheckSteps
        packageId={packageId}
        grade={{ ...grade, steps: grade.steps.slice(index, index + 1) }}
        mayChange={mayChange}
      >
        {({ step }) => <Scan step={step} scan={plan.scans[index] ?? ''} />}
      </CheckSteps>
      <Group>
        <Button variant="default" onClick={() => setParams({ label: next?.step })}>
          Next label
        </Button>
      </Group>
    </>
  );
}
