import { assignmentRoutes } from '../../../contract/assignments.ts';
import { ApiError } from '../../../contract/errors.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { colleaguesIn } from './assignments.ts';

/** The routes that assign an entry are with the feature that owns the entry. */
export function assignmentEndpoints({ db }: Platform): Endpoint[] {
  return [
    endpoint(assignmentRoutes.colleagues, async ({ caller, query: { country } }) => {
      const isOwn = caller.role === 'ADMIN' || caller.countries.map(toIsoCode).includes(toIsoCode(country));
      if (!isOwn) throw new ApiError(404, 'Country not found.');
      return colleaguesIn(db, country);
    }),
  ];
}
