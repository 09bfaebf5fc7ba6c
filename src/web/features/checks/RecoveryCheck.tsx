import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { PackLabel } from '../test-packs/PackLabel.tsx';
import { CheckSteps } from './CheckSteps.tsx';
import type { CheckProps } from './check-props.ts';

type PlannedStep = CheckProps<'RECOVERY'>['plan']['steps'][number];

function StepPacks({ planned, isShown }: { planned: PlannedStep; isShown: boolean }): ReactNode {
  const [, setParams] = useSearchParams();
  const { step, operation, packs } = planned;
  return (
    <>
      <Group>
        <Button
          variant="default"
          size="xs"
          aria-expanded={isShown}
          onClick={() => setParams({ label: isShown ? 'none' : step })}
        >
          {isShown ? 'Hide' : 'Show'} the {packs.length === 1 ? 'pack' : 'packs'} of {step}
        </Button>
      </Group>
      {isShown && (
        <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
          {packs.map((pack) => (
            <PackLabel
              key={pack.serialNumber}
              pack={pack}
              title={pack.operation ? `${pack.operation} in the ${operation}` : describeOperation(operation)}
            />
          ))}
        </SimpleGrid>
      )}
    </>
  );
}

/** Shows the packs of one step at a time, so that a scanner cannot use up the fault of another step. */
export function RecoveryCheck({ plan, ...check }: CheckProps<'RECOVERY'>): ReactNode {
  const [{ label }] = useSearchParams();
  const { steps, verdict } = check.grade;
  const shown = label?.toUpperCase() ?? steps.find((graded) => graded.verdict === 'NOT_RUN')?.step;
  return (
    <>
      <Text size="sm">
        Each of these packs causes a failure by itself, so you need no sandbox condition. Run the steps in any order.{' '}
        <b>Calls for one step must be at least a second apart</b>, also when your software asks for a result.
      </Text>
      {verdict === 'FAILED' && check.mayChange && (
        <Notice tone="warn" title="A failed step needs new packs">
          A pack’s failure happens only once. Fix your software, and then press “Get new packs” below.
        </Notice>
      )}
      <CheckSteps {...check}>
        {({ step }) => {
          const planned = plan.steps.find((candidate) => candidate.step === step);
          return planned && <StepPacks planned={planned} isShown={step === shown} />;
        }}
      </CheckSteps>
    </>
  );
}
