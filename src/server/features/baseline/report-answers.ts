import type { z } from 'zod';
import type { checkRoutes } from '../../../contract/checks.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { saveChecks } from '../../sandbox/packs/planned-sets.ts';
import { lockRunForChange } from './runs.ts';

export function reportAnswers(
  { transact }: Platform,
  caller: SupplierCaller,
  { packageId }: z.output<typeof checkRoutes.report.body>,
): Promise<void> {
  return transact(async (transaction) => {
    await saveChecks(transaction, await lockRunForChange(transaction.tx, caller, packageId), {});
  });
}
