import { Checkbox, Group, NativeSelect, ScrollArea, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isSameBatchBulk, OPERATIONS, SERVICE_NAMES, SERVICES } from '../../../domain/operations.ts';
import { SCENARIOS } from '../../../domain/scenarios.ts';
import { packsNeededBy } from '../../../domain/soap/sample-request.ts';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import { SampleUserChoice } from '../credentials/SampleUserChoice.tsx';
import type { Choices, OfferedPack } from './use-choices.ts';

const toOption = ({ code }: { code: string }): { value: string; label: string } => ({
  value: code,
  label: describeOperation(code),
});

/** The portal does not send G615. */
const OPERATION_OPTIONS = SERVICE_NAMES.filter((service) => service !== 'Pki').map((service) => ({
  group: SERVICES[service].title,
  items: OPERATIONS.filter((operation) => operation.service === service).map(toOption),
}));
const ITEM_OPTIONS = OPERATIONS.filter(({ action, service }) => action && service !== 'Bulk').map(toOption);

function describePack({ serialNumber, scenario, state, reason }: OfferedPack): string {
  const now = scenario.startsWith('ACTIVE') && state === 'INACTIVE' ? ` (now ${reason?.toLowerCase()})` : '';
  return `${serialNumber} · ${SCENARIOS[scenario].purpose}${now}`;
}

function PackChoice({ choices }: { choices: Choices }): ReactNode {
  const { operation, offered, chosen, choose, chooseSeveral } = choices;
  const serials = chosen.map(({ serialNumber }) => serialNumber);
  if (packsNeededBy(operation) === 'one')
    return (
      <NativeSelect
        label="Pack"
        data={offered.map((pack) => ({ value: pack.serialNumber, label: describePack(pack) }))}
        value={serials[0] ?? ''}
        onChange={({ target }) => choose({ serial: target.value })}
      />
    );
  return (
    <Checkbox.Group
      label={`Packs (${serials.length} chosen)`}
      description={isSameBatchBulk(operation) && 'This bulk names the batch of the pack that you chose first.'}
      value={serials}
      onChange={chooseSeveral}
    >
      <ScrollArea.Autosize mah={200} mt={6} type="auto">
        <Stack gap={8} p={4}>
          {offered.map((pack) => (
            <Checkbox key={pack.serialNumber} value={pack.serialNumber} label={describePack(pack)} />
          ))}
        </Stack>
      </ScrollArea.Autosize>
    </Checkbox.Group>
  );
}

export function ChoiceFields({ choices }: { choices: Choices }): ReactNode {
  const { operation, itemOperation, sets, set, isSetGone, isLoading, choose } = choices;
  const needsPacks = packsNeededBy(operation) !== 'none';
  const setOptions = sets.map(({ id, testCaseName }) => ({ value: id, label: testCaseName }));
  const field = { flex: '1 1 220px', miw: 0 };
  return (
    <Stack gap="sm">
      <Group align="flex-end">
        <NativeSelect
          {...field}
          label="Operation"
          data={OPERATION_OPTIONS}
          value={operation.code}
          onChange={({ target }) => choose({ send: target.value })}
        />
        {operation.form === 'mixedBulk' && (
          <NativeSelect
            {...field}
            label="Operation for each pack"
            data={ITEM_OPTIONS}
            value={itemOperation.code}
            onChange={({ target }) => choose({ each: target.value })}
          />
        )}
        {needsPacks && sets.length > 0 && (
          <NativeSelect
            {...field}
            label="Test set"
            data={set ? setOptions : [{ value: '', label: 'Choose a set', disabled: true }, ...setOptions]}
            value={set?.id ?? ''}
            onChange={({ target }) => choose({ set: target.value })}
          />
        )}
        <SampleUserChoice size="md" />
      </Group>
      {needsPacks && set && <PackChoice choices={choices} />}
      {needsPacks && isSetGone && (
        <Notice tone="warn">The chosen set was deleted.{sets.length > 0 && ' Choose another test set.'}</Notice>
      )}
      {needsPacks && sets.length === 0 && !isLoading && (
        <Text size="sm">
          You have no packs to choose from. <TextLink to="/portal/testing">Create a set</TextLink>, or choose a ping.
        </Text>
      )}
    </Stack>
  );
}
