import { Button } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { productRoutes } from '../../../contract/products.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { useActiveCountry } from '../../api/use-profile.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import { NextVersionButton } from './NextVersionButton.tsx';
import { type ProductBaseline, ProductVersions } from './ProductVersions.tsx';

/** Baseline Testing shows only the active country, so the way to another country's baseline switches first. */
function OpenBaseline({ baseline: { packageId, country, countryName } }: { baseline: ProductBaseline }): ReactNode {
  const navigate = useNavigate();
  const target = { to: '/portal/baseline-testing', search: { package: packageId } };
  const switchCountry = useAction(accountRoutes.switchCountry, supplierSession.set);
  if (useActiveCountry()?.country === country && !switchCountry.isPending)
    return (
      <ButtonLink variant="default" size="xs" {...target}>
        Open the baseline
      </ButtonLink>
    );
  const switchAndOpen = (): void =>
    switchCountry.mutate({ q: { selectedCountry: country } }, { onSuccess: () => void navigate(target) });
  return (
    <>
      <Button variant="default" size="xs" loading={switchCountry.isPending} onClick={switchAndOpen}>
        Switch to {countryName} and open
      </Button>
      <ErrorNotice error={switchCountry.error} />
    </>
  );
}

export function ProductPage(): ReactNode {
  const [{ name = '' }] = useSearchParams();
  const query = useApi(productRoutes.one, { query: { name } });
  const isUnknown = [400, 404].includes(query.error?.body.statusCode ?? 0);
  return (
    <Page
      above={<TextLink to="/portal/products">All products</TextLink>}
      title={query.data?.name ?? 'Product'}
      lead="Each version needs a baseline in each country. What you typed in the last protocol carries over to the next."
      actions={
        query.data &&
        !isUnknown && (
          <IfAllowed route={baselineRoutes.create}>
            <NextVersionButton product={query.data} />
          </IfAllowed>
        )
      }
    >
      {isUnknown ? (
        <Notice tone="bad" title="You have no baseline for a product of this name">
          Choose one from <TextLink to="/portal/products">your products</TextLink>.
        </Notice>
      ) : (
        <Loaded query={query}>
          {(product) => (
            <ProductVersions product={product} wayToBaseline={(baseline) => <OpenBaseline baseline={baseline} />} />
          )}
        </Loaded>
      )}
    </Page>
  );
}
