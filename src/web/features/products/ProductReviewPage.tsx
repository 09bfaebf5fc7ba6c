import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { productRoutes } from '../../../contract/products.ts';
import { endSentence } from '../../../domain/end-sentence.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { ProductVersions } from './ProductVersions.tsx';

export function ProductReviewPage(): ReactNode {
  const { id } = useParams({ strict: false });
  const query = useApi(productRoutes.ofBaseline, { params: { id } });
  return (
    <Page
      above={<TextLink to={`/console/baselines/${id}`}>Back to the baseline</TextLink>}
      title={query.data?.name ?? 'Product'}
      lead={
        query.data &&
        `By ${endSentence(query.data.companyName)} These are its versions in the countries that you review.`
      }
    >
      <Loaded query={query}>
        {(product) => (
          <ProductVersions
            product={product}
            wayToBaseline={(baseline) => (
              <ButtonLink variant="default" size="xs" to={`/console/baselines/${baseline.id}`}>
                Open the baseline
              </ButtonLink>
            )}
          />
        )}
      </Loaded>
    </Page>
  );
}
