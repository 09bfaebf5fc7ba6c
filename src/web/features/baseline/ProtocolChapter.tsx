import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { baselineRoutes, type ProtocolDraft } from '../../../contract/baseline.ts';
import {
  APPENDIX_FIELDS,
  APPROVAL_FIELDS,
  CHANGE_HISTORY,
  CONTACT_FIELDS,
  PROTOCOL_INTRO,
  type Protocol,
  RECOMMENDATION_FIELDS,
  RESULT_FIELDS,
  TEST_INFO_FIELDS,
} from '../../../contract/protocol.ts';
import type { CheckGrade } from '../../../domain/checks/check.ts';
import { useApi } from '../../api/queries.ts';
import { Facts } from '../../ui/Facts.tsx';
import { Notice } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { VerdictBadge } from '../checks/Verdict.tsx';
import { AnswerFields } from './AnswerFields.tsx';
import { ChecksSummary } from './ChecksSummary.tsx';
import { ProtocolFields } from './ProtocolFields.tsx';
import { ProtocolView } from './ProtocolView.tsx';
import type { Section } from './protocol-edits.ts';
import { WarningsBeforeSubmitting } from './SubmissionWarnings.tsx';
import type { StatusItem } from './statuses.tsx';

/** The parts of the protocol that each chapter edits, by the chapter's number. */
export const SECTIONS: Partial<Record<number, Section[]>> = {
  3: ['testInfo', 'answers'],
  4: ['contact'],
  5: ['results'],
  6: ['recommendations'],
  8: ['appendix'],
};

const SHARED_SETUP_FIELDS = ['setupProcedure', 'hardware', 'additionalSoftware', 'proceduralRequirements'] as const;

function AppendixEntry({ index, required }: { index: number; required: boolean }): ReactNode {
  const { getValues, setValue } = useFormContext<Protocol>();
  const { errors } = useFormState<Protocol>();
  const [copied, setCopied] = useState(false);
  // An error opens the entry. It must not close again while the error is being fixed.
  const [isOpen, setIsOpen] = useState(required && index === 0);
  if (!isOpen && errors.appendix?.[index]) setIsOpen(true);
  const entries = getValues('appendix');
  const testCase = entries[index]?.testCase ?? '';
  function copyToAll(): void {
    for (const name of SHARED_SETUP_FIELDS) {
      for (const other of entries.keys()) setValue(`appendix.${other}.${name}`, getValues(`appendix.${index}.${name}`));
    }
    setCopied(true);
  }
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>{describeOperation(testCase)}</summary>
      <Stack py="sm">
        <ProtocolFields
          fields={APPENDIX_FIELDS}
          prefix={`appendix.${index}.`}
          testCase={testCase}
          allOptional={!required}
        />
        <Group>
          <Button variant="default" size="xs" onClick={copyToAll}>
            Use this setup for every case
          </Button>
          <Text size="sm" c="dimmed" role="status">
            {copied && 'Setup, hardware, software and requirements were copied.'}
          </Text>
        </Group>
      </Stack>
    </details>
  );
}

function Preview({ item, checks }: { item: StatusItem; checks: CheckGrade[] }): ReactNode {
  const protocol = useWatch<Protocol>() as Protocol;
  return (
    <>
      <WarningsBeforeSubmitting item={item} protocol={protocol} />
      <ProtocolView protocol={protocol} checks={checks} />
    </>
  );
}

interface Props {
  number: number;
  item: StatusItem;
  draft: ProtocolDraft;
}

export function ProtocolChapter({ number, item, draft }: Props): ReactNode {
  const { protocol, countryName, chapter8Required, questions } = draft;
  const testCases = protocol.results.map(({ testCase }) => testCase);
  const grading = useApi(baselineRoutes.grading, { q: { packageId: item.baselineTestPackage.id, current: true } }).data
    ?.grading;
  const { checks } = grading ?? item.grading;
  switch (number) {
    case 1:
      return (
        <>
          <Text>{PROTOCOL_INTRO}</Text>
          <Text>
            The details from your profile and the log are already filled in, and stay up to date until you change them.
            Your draft is saved in this browser as you type.
          </Text>
        </>
      );
    case 2:
      return <Text>{CHANGE_HISTORY}</Text>;
    case 3:
      return (
        <>
          <ProtocolFields fields={TEST_INFO_FIELDS} prefix="testInfo." />
          {questions.length > 0 && <Title order={3}>Questions from {countryName}</Title>}
          <AnswerFields questions={questions} />
        </>
      );
    case 4:
      return <ProtocolFields fields={CONTACT_FIELDS} prefix="contact." />;
    case 5:
      return (
        <>
          {testCases.map((testCase, index) => (
            <Stack key={testCase} component="section" aria-label={testCase} gap="xs" className="ruled">
              <Group gap="xs">
                <Title order={3} mr="auto">
                  {describeOperation(testCase)}
                </Title>
                <Group gap="xs" wrap="nowrap">
                  <Text size="sm" c="dimmed">
                    Verdict from the log:
                  </Text>
                  <VerdictBadge
                    verdict={
                      (grading ?? item.grading).cases.find((graded) => graded.testCase === testCase)?.verdict ??
                      'INCOMPLETE'
                    }
                  />
                </Group>
              </Group>
              <ProtocolFields fields={RESULT_FIELDS} prefix={`results.${index}.`} testCase={testCase} />
            </Stack>
          ))}
          <Stack component="section" aria-label="Checks" gap="xs" className="ruled">
            <Title order={3}>Checks</Title>
            <ChecksSummary checks={checks} />
          </Stack>
        </>
      );
    case 6:
      return <ProtocolFields fields={RECOMMENDATION_FIELDS} prefix="" />;
    case 7:
      return (
        <>
          <Text>The national organisation fills in this chapter when it approves the test.</Text>
          <Facts
            facts={Object.fromEntries(
              Object.values(APPROVAL_FIELDS).map(({ label }) => [label, 'Filled in by the NMVO']),
            )}
          />
        </>
      );
    case 8:
      return (
        <>
          <Notice tone="info">
            {chapter8Required
              ? `${countryName} requires this chapter. Describe your setup once, and use it for every case.`
              : `This chapter is optional for ${countryName}.`}
          </Notice>
          {testCases.map((testCase, index) => (
            <AppendixEntry key={testCase} index={index} required={chapter8Required} />
          ))}
        </>
      );
    default:
      return (
        <>
          <Notice tone="info">Check the protocol below. It cannot be edited after you submit it.</Notice>
          <Preview item={item} checks={checks} />
        </>
      );
  }
}
