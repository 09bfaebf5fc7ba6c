import type { z } from 'zod';
import type { checkRoutes } from '../../../contract/checks.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { beginCredentialsCheck } from '../../sandbox/conditions/begin-credentials-check.ts';
import { lockRunForChange } from './runs.ts';

export function startCredentials(
  { transact }: Platform,
  caller: SupplierCaller,
  { packageId, userId }: z.output<typeof checkRoutes.startCredentials.body>,
): Promise<void> {
  return transact(async (transaction) => {
    await beginCredentialsCheck(transaction, await lockRunForChange(transaction.tx, caller, packageId), userId);
  });
}
