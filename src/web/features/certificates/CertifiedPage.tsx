import { Stack } from '@mantine/core';
import { IconCertificate } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { certificateRoutes } from '../../../contract/certificates.ts';
import { formatDate } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';

export function CertifiedPage(): ReactNode {
  const [params] = useSearchParams();
  const listed = useApi(certificateRoutes.listed, { q: { page: pageNumber(params.page), limit: 50 } }, KEEP_ROWS);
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
      lead="These products have a valid certificate, and their suppliers agreed to be listed. Other products may also be certified."
    >
      <Stack className="panel">
        <PagedList query={listed} empty={empty}>
          {(rows) => (
            <DataTable
              label="Certified software"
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
                { header: 'Issued', fit: true, cell: (row) => formatDate(row.issuedAt) },
              ]}
            />
          )}
        </PagedList>
      </Stack>
    </Page>
  );
}
