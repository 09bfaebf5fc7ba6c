import { asc } from 'drizzle-orm';
import { auditRoutes } from '../../../contract/audit.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { auditTrail } from '../../platform/tables.ts';
import { searchTrail } from './search-trail.ts';

export function auditEndpoints({ db }: Platform): Endpoint[] {
  const { action } = auditTrail;
  return [
    endpoint(auditRoutes.search, ({ q }) => searchTrail(db, q)),
    endpoint(auditRoutes.actions, async () =>
      (await db.selectDistinct({ action }).from(auditTrail).orderBy(asc(action))).map((row) => row.action),
    ),
  ];
}
