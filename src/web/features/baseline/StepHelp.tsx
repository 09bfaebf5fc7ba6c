import { Group, SegmentedControl, SimpleGrid, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import type { StepGrade } from '../../../domain/baseline/grade.ts';
import type { PlannedPack, PlanStep } from '../../../domain/baseline/plan.ts';
import { SCENARIOS } from '../../../domain/scenarios.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import { DiagnosisById } from '../call-log/Diagnosis.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { StepScreenshots } from '../screenshots/StepScreenshots.tsx';
import { PackLabel } from '../test-packs/PackLabel.tsx';

function purposeOf({ operation, scenario }: PlannedPack): string {
  return operation ? describeOperation(operation) : SCENARIOS[scenario].purpose;
}

interface Props {
  packageId: string;
  step: PlanStep;
  grade: StepGrade;
  /** Whether the test case can get new packs and screenshots. */
  mayChange: boolean;
}

function RetryAdvice({ step, grade, mayChange }: Omit<Props, 'packageId'>): ReactNode {
  const earlier = step.after ?? step.resultOf;
  if (grade.spare === undefined)
    return (
      <Notice tone="warn" title="No spare packs are left">
        Try again with the same packs{mayChange && ', or get new packs for this test case'}.
      </Notice>
    );
  return (
    <Notice tone="info" title={`Try again with spare ${grade.spare}`}>
      {earlier
        ? `First repeat ${earlier} with this spare, then repeat this step.`
        : 'This spare has not been used yet. It is shown below.'}{' '}
      One passing attempt is enough.
    </Notice>
  );
}

/** Shows the tester the call that decided the verdict, the packs to send, and how to retry a failed step. */
export function StepHelp({ packageId, step, grade, mayChange }: Props): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const attempt = chosen ?? String(grade.spare ?? grade.attempt ?? 0);
  const attempts = step.attempts.map((_, index) => ({
    value: String(index),
    label: index === 0 ? 'First' : `Spare ${index}`,
  }));
  const { testCase } = step;
  return (
    <>
      {grade.verdict === 'FAILED' && grade.nmvsTrxId && <DiagnosisById nmvsTrxId={grade.nmvsTrxId} />}
      {grade.verdict === 'FAILED' && <RetryAdvice step={step} grade={grade} mayChange={mayChange} />}
      <Group gap="xs">
        {grade.nmvsTrxId && (
          <ButtonLink variant="default" search={{ trx: grade.nmvsTrxId }}>
            Show the call
          </ButtonLink>
        )}
        {grade.verdict === 'FAILED' && mayChange && (
          <ConfirmButton
            label="Get new packs"
            title={`Get new packs for ${testCase}?`}
            consequence={`All steps of ${testCase} start again with new packs, and their screenshots are removed. Your next download contains these packs. The other test cases keep their verdicts.`}
            action={() => api(baselineRoutes.renewCase, { body: { packageId, testCase } })}
          />
        )}
      </Group>
      <Group justify="space-between">
        <Title order={3}>{step.resultOf ? `The packs of ${step.resultOf}` : 'Packs to send'}</Title>
        <SegmentedControl aria-label="Attempt" data={attempts} value={attempt} onChange={setChosen} />
      </Group>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        {step.attempts[Number(attempt)]?.map((pack) => (
          <PackLabel key={`${pack.operation} ${pack.serialNumber}`} pack={pack} title={purposeOf(pack)} />
        ))}
      </SimpleGrid>
      <StepScreenshots packageId={packageId} testCase={testCase} step={step.step} mayChange={mayChange} />
    </>
  );
}
