import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';
import { useActiveCountry } from '../../api/use-profile.ts';

/** The active country, if it takes part in baseline testing. */
export function useBaselineCountry(): { code: string; name: string } | undefined {
  const active = useActiveCountry()?.country;
  return useApi(siteRoutes.countries, {}).data?.find(({ code, baseline }) => code === active && baseline !== 'NONE');
}
