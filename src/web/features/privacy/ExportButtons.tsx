import { Button, Group, Loader } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isoDay } from '../../../domain/time.ts';
import { saveFile } from '../../ui/save-file.ts';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';

type Log = 'true' | 'false';

const LABELS: Record<Log, string> = { true: 'Export everything', false: 'Export without the log' };

/** Uses buttons instead of links, so that no copied URL can open an export. `children` are shown beside the buttons. */
export function ExportButtons({
  fetchExport,
  children,
}: {
  fetchExport(log: Log): Promise<Blob>;
  children: ReactNode;
}): ReactNode {
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: async (log: Log) => saveFile(`nmvs-portal-export-${isoDay(new Date())}.zip`, await fetchExport(log)),
  });
  return (
    <>
      <ErrorNotice error={error} />
      <Group gap="xs" justify="space-between">
        <Group gap="xs">
          {(['true', 'false'] as const).map((log) => (
            <Button
              key={log}
              variant="default"
              // A disabled button would lose the focus.
              leftSection={
                isPending && variables === log ? <Loader size={16} color="var(--accent)" /> : <IconDownload size={16} />
              }
              aria-disabled={isPending}
              onClick={() => isPending || mutate(log)}
            >
              {LABELS[log]}
            </Button>
          ))}
        </Group>
        {children}
      </Group>
      {isPending && (
        <Notice tone="info">The export is being created. Keep this tab open until the file is saved.</Notice>
      )}
    </>
  );
}
