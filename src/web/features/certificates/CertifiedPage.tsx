import { Stack, Text } from '@mantine/core';
import { IconCertificate } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { describeInterfaceVersions, safetyWarningOf } from '../../../contract/certificate-statements.ts';
import { certificateRoutes, formatCertificateDate } from '../../../contract/certificates.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Status } from '../../ui/tones.tsx';
import { ShortStatements } from './Statements.tsx';

export function CertifiedPage(): ReactNode {
  const [params] = useSearchParams();
  const listed = useApi(
    certificateRoutes.listed,
    { q: { page: pageNumber(params.page), limit: 50, includeRevoked: true } },
    KEEP_ROWS,
  );
  const empty = (
    <Empty
      icon={IconCertificate}
      title="No product is listed yet"
      action={<ButtonLink to="/portal/baseline-testing">Certify your product</ButtonLink>}
    />
  );
  return (
    <Page
      title="Certified software"
      lead="These products received a certificate, and their suppliers agreed to be listed. Open a certificate to read what its test showed, and what it did not. A revoked certificate is not valid. Other products may also be certified."
    >
      <Stack className="panel">
        <PagedList query={listed} empty={empty}>
          {(rows) => (
            <DataTable
              label="Certified software"
              wide="very"
              rows={rows}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Product',
                  cell: (row) => (
                    <TextLink to={`/certificates/${row.id}`}>
                      {row.productName} {row.productVersion}
                      {row.demo && ' (demo)'}
                    </TextLink>
                  ),
                },
                { header: 'Supplier', cell: (row) => row.supplier },
                { header: 'Country', fit: true, cell: (row) => row.countryName },
                {
                  header: 'What the test showed',
                  cell: (row) => (
                    <>
                      {!row.revokedAt && safetyWarningOf(row) && (
                        <Text inherit fw={600} c="var(--warn)" mb={4}>
                          {safetyWarningOf(row)}
                        </Text>
                      )}
                      <ShortStatements certificate={row} />
                    </>
                  ),
                },
                { header: 'NMVS interface', cell: (row) => describeInterfaceVersions(row) },
                { header: 'Issued', fit: true, cell: (row) => formatCertificateDate(row.issuedAt) },
                {
                  header: 'Status',
                  fit: true,
                  cell: (row) =>
                    row.revokedAt ? <Status tone="bad">Revoked</Status> : <Status tone="good">Valid</Status>,
                },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}
