import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import type { LegalTextKind } from '../../../contract/vocabulary.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Notice } from '../../ui/tones.tsx';

export function LegalText({ kind }: { kind: LegalTextKind }): ReactNode {
  return (
    <Loaded query={useApi(siteRoutes.legalText, { params: { kind } })}>
      {({ markdown, version, updatedAt }) => (
        <Stack>
          {!updatedAt && (
            <Notice tone="warn">This is a template. The operator of this portal has not filled it in yet.</Notice>
          )}
          <Markdown>{markdown}</Markdown>
          {updatedAt && (
            <Text size="sm" c="dimmed">
              Version {version} of {formatDate(updatedAt)}
            </Text>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
