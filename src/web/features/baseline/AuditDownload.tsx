import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { auditArchiveRoutes } from '../../../contract/audit-archive.ts';
import { fetchFile } from '../../api/client.ts';
import { saveFile } from '../../ui/save-file.ts';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import type { Submission } from './statuses.tsx';

interface Props {
  submission: Submission;
  asReviewer?: boolean;
}

export function AuditDownload({ submission: { id, number }, asReviewer }: Props): ReactNode {
  const route = asReviewer ? auditArchiveRoutes.reviewed : auditArchiveRoutes.own;
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (acknowledged: 'true' | 'false' | undefined) =>
      saveFile(`baseline-audit-${number}.zip`, await fetchFile(route, { params: { id }, query: { acknowledged } })),
  });
  // Only the server knows whether a screenshot is flagged.
  const hasFlaggedFile = error?.body.statusCode === 409;
  const button = useRef<HTMLButtonElement>(null);
  function answerWarning(acknowledged: 'true' | 'false'): void {
    button.current?.focus();
    mutate(acknowledged);
  }
  return (
    <Stack gap={6}>
      <Group>
        <Button
          ref={button}
          variant="default"
          size="xs"
          // A disabled button would lose the focus.
          data-disabled={isPending || undefined}
          aria-disabled={isPending}
          onClick={() => isPending || mutate(undefined)}
        >
          {isPending ? 'Preparing the ZIP file…' : 'Download all for an auditor (ZIP)'}
        </Button>
      </Group>
      {hasFlaggedFile ? (
        <Notice tone="warn" title="A file of this submission may contain malware" announce>
          The malware scan flagged it. If you include it, open it only in an isolated environment.
          <Group gap={6} mt="xs">
            <Button variant="default" size="xs" onClick={() => answerWarning('false')}>
              Leave flagged files out
            </Button>
            <Button color="red" size="xs" onClick={() => answerWarning('true')}>
              Include flagged files
            </Button>
          </Group>
        </Notice>
      ) : (
        <ErrorNotice error={error} title="The file was not downloaded" />
      )}
    </Stack>
  );
}
