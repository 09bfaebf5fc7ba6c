import { IconPackages } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { productRoutes } from '../../../contract/products.ts';
import { formatDate } from '../../../domain/time.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Empty } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { PagedList } from '../../ui/PagedList.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';

export function ProductsPage(): ReactNode {
  const [params] = useSearchParams();
  const query = useApi(
    productRoutes.list,
    { query: { page: String(pageNumber(params.page)), limit: '20' } },
    KEEP_ROWS,
  );
  const empty = (
    <Empty
      icon={IconPackages}
      title="No product has a baseline yet"
      action={<ButtonLink to="/portal/baseline-testing">Start a baseline</ButtonLink>}
    >
      A product appears here with its first baseline test pack.
    </Empty>
  );
  return (
    <Page
      above={<TextLink to="/portal/baseline-testing">Back to Baseline Testing</TextLink>}
      title="Products"
      lead="Open a product to see its versions and certificates, or to start its next version."
    >
      <Panel title="Your products in all countries">
        <PagedList query={query} empty={empty}>
          {(products) => (
            <DataTable
              label="Products"
              rows={products}
              rowKey={({ name }) => name}
              columns={[
                {
                  header: 'Product',
                  cell: ({ name }) => (
                    <TextLink to="/portal/product" search={{ name }}>
                      {name}
                    </TextLink>
                  ),
                },
                { header: 'Newest version', cell: ({ newestVersion }) => newestVersion },
                { header: 'Versions', fit: true, cell: ({ versionCount }) => versionCount },
                { header: 'Countries', cell: ({ countryNames }) => countryNames.join(', ') },
                { header: 'Valid certificates', fit: true, cell: ({ validCertificates }) => validCertificates },
                { header: 'Last change', fit: true, cell: ({ updatedAt }) => formatDate(updatedAt) },
              ]}
            />
          )}
        </PagedList>
      </Panel>
    </Page>
  );
}
