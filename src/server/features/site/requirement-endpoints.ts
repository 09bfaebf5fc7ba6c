import { requirementRoutes } from '../../../contract/requirements.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { changeRequirements, mayEditRequirements } from './change-requirements.ts';
import { findCountry, isCountryOf, listCountries } from './countries.ts';

export function requirementEndpoints({ db, transact }: Platform): Endpoint[] {
  return [
    endpoint(
      requirementRoutes.ofActiveCountry,
      async ({ caller }) => (await findCountry(db, caller.country)).requirements,
    ),
    endpoint(requirementRoutes.list, async ({ caller }) =>
      (await listCountries(db))
        .filter(({ code }) => isCountryOf(caller, code))
        .map((country) => ({
          ...country,
          takesPart: country.baseline !== 'NONE',
          mayEdit: mayEditRequirements(caller, country.code),
          revision: revisionOf(country.requirements),
        })),
    ),
    endpoint(requirementRoutes.save, ({ caller, params, body }) =>
      transact((t) => changeRequirements(t, caller, params.code, body)),
    ),
  ];
}
