import { Button, Code, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { showControls } from '../../../domain/scanner/read-scan.ts';
import { CopyText } from '../../ui/code.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { TONE_ICONS } from '../../ui/tones.tsx';
import { ScanBarcode } from '../test-packs/LazyBarcode.tsx';
import classes from './answers.module.css';
import { CheckSteps } from './CheckSteps.tsx';
import type { CheckProps } from './check-props.ts';
import { VERDICTS } from './Verdict.tsx';

function Scan({ step, scan }: { step: string; scan: string }): ReactNode {
  return (
    <Group align="flex-start">
      <ScanBarcode scan={scan} alt={`DataMatrix code of label ${step}`} large />
      <Stack gap="xs" align="flex-start" flex="1 1 240px" miw={0}>
        <Text size="sm">A scanner on a serial port gives these characters:</Text>
        <Code style={{ overflowWrap: 'anywhere' }}>{showControls(scan)}</Code>
        <CopyText text={scan}>Copy the scan</CopyText>
        <Text size="xs" c="dimmed">
          ␝ stands for ASCII 29, ␞ for ASCII 30 and ␄ for ASCII 4. The copy has the real characters.
        </Text>
      </Stack>
    </Group>
  );
}

/** Shows one barcode at a time, so that a scanner cannot read the one beside it. */
export function LabelsCheck({ packageId, plan, grade, mayChange }: CheckProps<'LABELS'>): ReactNode {
  const [params, setParams] = useSearchParams();
  const index = Math.max(
    0,
    grade.steps.findIndex(({ step }) => step === params.label),
  );
  const next = grade.steps[(index + 1) % grade.steps.length];
  return (
    <>
      <Text size="sm">
        Scan each label with your software, and verify the pack with G110. A step passes when the scheme and all four
        values arrive as they are on the label. You can send a label again.
      </Text>
      <nav className={classes.chooser} aria-label="Labels">
        {grade.steps.map(({ step, verdict }, position) => {
          const { tone, label } = VERDICTS[verdict];
          const IconComponent = TONE_ICONS[tone];
          return (
            <UnstyledButton
              key={step}
              className={classes.chip}
              title={label}
              aria-label={`${step}: ${label}`}
              aria-current={position === index}
              data-ready={verdict === 'PASSED' || undefined}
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
