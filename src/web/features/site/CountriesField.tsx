import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';
import { useIsAdmin } from '../../api/use-is-admin.ts';
import { CheckboxesField } from '../../ui/form/choice-fields.tsx';
import { countryOptions } from '../../ui/form/options.ts';

/** The countries in which a news item or a document is shown. A reviewer chooses among its own. */
export function CountriesField(): ReactNode {
  const isAdmin = useIsAdmin();
  return (
    <CheckboxesField
      name="countries"
      label="Countries"
      description={
        isAdmin
          ? 'If you choose none, it is shown in every country'
          : 'It is shown only in the countries that you choose'
      }
      options={countryOptions(useApi(siteRoutes.allCountries, {}).data)}
      required={!isAdmin}
    />
  );
}

export function useCountryNames(): (codes: string[]) => string {
  const countries = useApi(siteRoutes.allCountries, {}).data;
  return (codes) =>
    codes.map((code) => countries?.find((country) => country.code === code)?.name ?? code).join(', ') || 'All';
}
