import { Text, UnstyledButton } from '@mantine/core';
import {
  type Icon,
  IconBook2,
  IconCode,
  IconFile,
  IconFileSettings,
  IconFilesOff,
  IconScale,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import {
  DOCUMENT_TYPE_LABELS,
  DOCUMENT_TYPES,
  type DocumentCategory,
  type DocumentType,
  RELEASE_LABELS,
} from '../../../contract/vocabulary.ts';
import { countOf } from '../../../domain/format-count.ts';
import { useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { SelectFilter } from '../../ui/filters.tsx';
import { Empty, Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { DocumentDownload } from './DocumentDownload.tsx';
import { DOCUMENT_COLUMNS, type DocumentItem } from './document-columns.tsx';
import classes from './library.module.css';

const TYPE_ICONS: Record<DocumentType, Icon> = {
  MANUAL: IconBook2,
  TECH_DOC: IconFileSettings,
  WSDL: IconCode,
  LEGAL: IconScale,
  OTHER: IconFile,
};

function Documents({ documents }: { documents: DocumentItem[] }): ReactNode {
  const [{ type, release }, setParams] = useSearchParams();
  const releases = (useApi(documentRoutes.releases, {}).data ?? []).map((value) => ({
    value,
    label: RELEASE_LABELS[value],
  }));
  const rows = documents.filter(
    ({ docType, relatedRelease }) => (!type || docType === type) && (!release || relatedRelease === release),
  );
  return (
    <>
      <div className={classes.cards}>
        {DOCUMENT_TYPES.map((name) => {
          const IconComponent = TYPE_ICONS[name];
          const count = documents.filter(({ docType }) => docType === name).length;
          return (
            <UnstyledButton
              key={name}
              className={classes.card}
              aria-pressed={type === name}
              onClick={() => setParams({ type: type === name ? undefined : name })}
            >
              <IconComponent size={24} stroke={1.6} aria-hidden />
              <b>{DOCUMENT_TYPE_LABELS[name]}</b>
              <Text span size="sm" c="dimmed">
                {countOf(count, 'document')}
              </Text>
            </UnstyledButton>
          );
        })}
      </div>
      <Panel title="Documents" actions={<SelectFilter name="release" label="Release" options={releases} />}>
        {rows.length === 0 ? (
          <Empty
            icon={IconFilesOff}
            title="No data available"
            action={
              <ButtonLink variant="default" search={{ type: undefined, release: undefined }}>
                Show all documents
              </ButtonLink>
            }
          />
        ) : (
          <DataTable
            label="Documents"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              ...DOCUMENT_COLUMNS,
              { header: 'Download', fit: true, cell: (row) => <DocumentDownload document={row} /> },
            ]}
          />
        )}
      </Panel>
    </>
  );
}

export function DocumentLibrary({ category, empty }: { category: DocumentCategory; empty: ReactNode }): ReactNode {
  return (
    <Loaded query={useApi(documentRoutes.list, {})}>
      {(all) => {
        const documents = all.filter(({ docCategory }) => docCategory === category);
        return documents.length > 0 ? <Documents documents={documents} /> : <div className="panel">{empty}</div>;
      }}
    </Loaded>
  );
}
