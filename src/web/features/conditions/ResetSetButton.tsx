import type { ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { conditionRoutes } from '../../../contract/conditions.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';

export function ResetSetButton({
  set,
  ...button
}: { set: { id: string; testCaseName: string } } & Omit<ButtonProps, 'children'>): ReactNode {
  return (
    <ConfirmButton
      {...button}
      label="Reset packs"
      size="xs"
      title={`Reset ${set.testCaseName}?`}
      consequence="Every pack returns to its original state, including destroyed packs. The labels and the log do not change."
      action={() => api(conditionRoutes.resetSet, { params: { id: set.id } })}
    />
  );
}
