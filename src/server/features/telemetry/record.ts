import { and, eq, inArray, lt } from 'drizzle-orm';
import { tidyLine } from '../../../contract/fields.ts';
import { TELEMETRY_KINDS, type TelemetryEvent } from '../../../contract/live.ts';
import { KEPT_DAYS } from '../../../domain/retention.ts';
import { after, DAY } from '../../../domain/time.ts';
import { deleteInBatches } from '../../platform/database/delete-in-batches.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { telemetry } from './tables.ts';

export async function recordTelemetry(
  { transact }: Platform,
  { supplierId, country }: SupplierCaller,
  events: TelemetryEvent[],
): Promise<void> {
  await transact(({ tx, now }) =>
    tx
      .insert(telemetry)
      .values(events.map(({ kind, name }) => ({ supplierId, country, kind, name: tidyLine(name), at: now }))),
  );
}

export function sweepTelemetry({ db, clock }: Platform, stopping: AbortSignal): Promise<void> {
  // The filter on the kind lets the query use the index, whose first column is the kind.
  const isOld = and(
    inArray(telemetry.kind, TELEMETRY_KINDS),
    lt(telemetry.at, after(clock(), -KEPT_DAYS.telemetry * DAY)),
  );
  return deleteInBatches(db, telemetry, isOld, stopping);
}

export function removeTelemetry({ db }: Platform, supplierId: string, stopping: AbortSignal): Promise<void> {
  return deleteInBatches(db, telemetry, eq(telemetry.supplierId, supplierId), stopping);
}
