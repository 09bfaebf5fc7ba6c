import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';
import { SelectFilter } from '../../ui/filters.tsx';
import { countryOptions } from '../../ui/form/options.ts';

/** For a reviewer's queue: its own countries. */
export function CountryFilter(): ReactNode {
  return (
    <SelectFilter name="country" label="Country" options={countryOptions(useApi(siteRoutes.allCountries, {}).data)} />
  );
}
