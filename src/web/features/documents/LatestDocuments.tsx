import { Group, Stack, Text } from '@mantine/core';
import { IconFilesOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { DocumentDownload } from './DocumentDownload.tsx';

const DOCUMENTS_SHOWN = 2;

export function LatestDocuments(): ReactNode {
  return (
    <Panel title="Latest documents" actions={<TextLink to="/portal/documentation">All documents</TextLink>}>
      <Loaded query={useApi(documentRoutes.list, {})}>
        {(documents) =>
          documents.length === 0 ? (
            <Empty icon={IconFilesOff} title="No data available" />
          ) : (
            documents
              .toSorted((a, b) => b.docPublishedAt.localeCompare(a.docPublishedAt))
              .slice(0, DOCUMENTS_SHOWN)
              .map((document) => (
                <Group key={document.id} wrap="nowrap" justify="space-between">
                  <Stack gap={0} flex={1}>
                    <Text size="sm" fw={600}>
                      {document.docTitle}
                    </Text>
                    <Text size="xs" c="dimmed">
                      {formatDate(document.docPublishedAt)}
                    </Text>
                  </Stack>
                  <DocumentDownload document={document} />
                </Group>
              ))
          )
        }
      </Loaded>
    </Panel>
  );
}
