import type { z } from 'zod';
import type { checkRoutes } from '../../../contract/checks.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { beginCredentialsCheck } from '../../sandbox/conditions/begin-credentials-check.ts';
import { detachScreenshots } from './remove-screenshots.ts';
import { assertNeededIfShared } from './renew-case.ts';
import { lockRunForChange } from './runs.ts';

export async function startCredentials(
  platform: Platform,
  caller: SupplierCaller,
  { packageId, userId }: z.output<typeof checkRoutes.startCredentials.body>,
): Promise<void> {
  await assertNeededIfShared(platform, caller, packageId, 'CREDENTIALS');
  await platform.transact(async (transaction) => {
    const set = await lockRunForChange(transaction.tx, caller, packageId);
    const isNewAttempt = set.checks?.CREDENTIALS?.userId !== undefined;
    if (isNewAttempt) await detachScreenshots(transaction, set, 'CREDENTIALS');
    await beginCredentialsCheck(transaction, set, userId);
  });
}
