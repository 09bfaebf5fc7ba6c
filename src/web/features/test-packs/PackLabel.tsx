import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Label } from '../../../domain/label.ts';
import { CodeValue } from '../../ui/code.tsx';
import { LazyBarcode } from './LazyBarcode.tsx';

/** A pack's barcode, with its values for typing. */
export function PackLabel({ pack, title, large }: { pack: Label; title?: string; large?: boolean }): ReactNode {
  const values = { PC: pack.productCode, SN: pack.serialNumber, LOT: pack.batchId, EXP: pack.expiryDate };
  return (
    <Stack gap={2} align="flex-start">
      {title && (
        <Text size="sm" fw={600}>
          {title}
        </Text>
      )}
      <LazyBarcode pack={pack} large={large} />
      {Object.entries(values).map(([label, value]) => (
        <Group key={label} gap={4} wrap="nowrap">
          <Text size="xs" c="dimmed" w={28}>
            {label}
          </Text>
          <CodeValue>{value}</CodeValue>
        </Group>
      ))}
    </Stack>
  );
}
