import { and, eq } from 'drizzle-orm';
import { endingVersionRoutes, supplierRoutes } from '../../../contract/suppliers.ts';
import { endingVersions, versionsOf } from '../../../domain/versions-in-use.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { sandboxAccounts } from '../../sandbox/tables.ts';
import { registrations } from '../registration/tables.ts';
import { countries } from '../site/tables.ts';
import { listSuppliers, suppliersAsCsv } from './list-suppliers.ts';
import { readSupplier } from './read-supplier.ts';
import { draftReminder, remind } from './reminders.ts';

export function supplierEndpoints(platform: Platform): Endpoint[] {
  return [
    endpoint(supplierRoutes.list, ({ caller, query }) =>
      (query.format === 'csv' ? suppliersAsCsv : listSuppliers)(platform, caller, query),
    ),
    endpoint(supplierRoutes.one, ({ caller, params }) => readSupplier(platform, caller, params.id)),
    endpoint(supplierRoutes.draftReminder, ({ caller, params, query }) =>
      draftReminder(platform, caller, params.id, query.country),
    ),
    endpoint(supplierRoutes.remind, ({ caller, params, body }) => remind(platform, caller, params.id, body)),
    endpoint(endingVersionRoutes.own, async ({ caller }) => {
      const rows = await platform.db
        .select({
          countryName: countries.name,
          requirements: countries.requirements,
          inUse: sandboxAccounts.versionsInUse,
        })
        .from(registrations)
        .innerJoin(countries, eq(countries.code, registrations.country))
        .innerJoin(sandboxAccounts, eq(sandboxAccounts.id, registrations.supplierId))
        .where(and(eq(registrations.supplierId, caller.supplierId), eq(registrations.status, 'ACCEPTED')))
        .orderBy(countries.name);
      return rows.flatMap(({ countryName, requirements, inUse }) =>
        endingVersions(versionsOf(inUse), requirements).map((ending) => ({ ...ending, countryName })),
      );
    }),
  ];
}
