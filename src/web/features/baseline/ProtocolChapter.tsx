import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useFormContext, useFormState } from 'react-hook-form';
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
import { Facts } from '../../ui/Facts.tsx';
import { Notice } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { NotPassedWarning } from './NotPassedWarning.tsx';
import { ProtocolFields } from './ProtocolFields.tsx';
import { ProtocolView } from './ProtocolView.tsx';
import { type StatusItem, VerdictBadge } from './statuses.tsx';

/** The part of the protocol that each chapter edits, by the chapter's number. */
export const SECTIONS: Partial<Record<number, keyof Protocol>> = {
  3: 'testInfo',
  4: 'contact',
  5: 'results',
  6: 'recommendations',
  8: 'appendix',
};

const SHARED_SETUP_FIELDS = ['setupProcedure', 'hardware', 'additionalSoftware', 'proceduralRequirements'] as const;

function AppendixEntry({ index, required }: { index: number; required: boolean }): ReactNode {
  const { getValues, setValue } = useFormContext<Protocol>();
  const { errors } = useFormState<Protocol>();
  const [copied, setCopied] = useState(false);
  const entries = getValues('appendix');
  const testCase = entries[index]?.testCase ?? '';
  function copyToAll(): void {
    for (const name of SHARED_SETUP_FIELDS) {
      for (const other of entries.keys())
        setValue(`appendix.${other}.${name}`, getValues(`appendix.${index}.${name}`), {
          shouldValidate: Boolean(errors.appendix),
        });
    }
    setCopied(true);
  }
  return (
    <details open={(required && index === 0) || Boolean(errors.appendix?.[index])}>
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

interface Props {
  number: number;
  item: StatusItem;
  countryName: string;
  chapter8Required: boolean;
}

export function ProtocolChapter({ number, item, countryName, chapter8Required }: Props): ReactNode {
  const protocol = useFormContext<Protocol>().getValues();
  switch (number) {
    case 1:
      return (
        <>
          <Text>{PROTOCOL_INTRO}</Text>
          <Text>
            The details from your profile and the log are already filled in. Your draft is saved in this browser as you
            type.
          </Text>
        </>
      );
    case 2:
      return <Text>{CHANGE_HISTORY}</Text>;
    case 3:
      return <ProtocolFields fields={TEST_INFO_FIELDS} prefix="testInfo." />;
    case 4:
      return <ProtocolFields fields={CONTACT_FIELDS} prefix="contact." />;
    case 5:
      return protocol.results.map(({ testCase }, index) => (
        <Stack key={testCase} component="section" aria-label={testCase} gap="xs" className="ruled">
          <Group gap="xs">
            <Title order={3} mr="auto">
              {describeOperation(testCase)}
            </Title>
            <Text size="sm" c="dimmed">
              Verdict from the log:
            </Text>
            <VerdictBadge
              verdict={item.grading.cases.find((graded) => graded.testCase === testCase)?.verdict ?? 'INCOMPLETE'}
            />
          </Group>
          <ProtocolFields fields={RESULT_FIELDS} prefix={`results.${index}.`} testCase={testCase} />
        </Stack>
      ));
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
          {protocol.appendix.map(({ testCase }, index) => (
            <AppendixEntry key={testCase} index={index} required={chapter8Required} />
          ))}
        </>
      );
    default:
      return (
        <>
          <Notice tone="info">Check the protocol below. It cannot be edited after you submit it.</Notice>
          <NotPassedWarning item={item} />
          <ProtocolView protocol={protocol} />
        </>
      );
  }
}
