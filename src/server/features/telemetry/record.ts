import { lt } from 'drizzle-orm';
import { tidyLine } from '../../../contract/fields.ts';
import type { TelemetryEvent } from '../../../contract/live.ts';
import { after, DAY } from '../../../domain/time.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { telemetry } from './tables.ts';

const KEPT_FOR = 90 * DAY;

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

export async function sweepTelemetry({ db, clock }: Platform): Promise<void> {
  await db.delete(telemetry).where(lt(telemetry.at, after(clock(), -KEPT_FOR)));
}
