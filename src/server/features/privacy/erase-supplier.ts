import { deleteFile } from '../../platform/database/stored-files.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { eraseSandboxAccount } from '../../sandbox/retention/erase-account.ts';
import { removeSupplier } from '../accounts/remove-account.ts';
import { removeTelemetry } from '../telemetry/record.ts';

interface DataToErase {
  supplierId: string;
  fileIds: string[];
}

export const eraseSupplierJob = defineJob<DataToErase>('erase-supplier', Number.POSITIVE_INFINITY);

/** Each step can be repeated, so an interrupted job can start again from the beginning. */
export async function eraseSupplier(
  platform: Platform,
  { supplierId, fileIds }: DataToErase,
  stopping: AbortSignal,
): Promise<void> {
  for (const fileId of fileIds) {
    stopping.throwIfAborted();
    await deleteFile(platform.db, fileId);
  }
  await removeTelemetry(platform, supplierId, stopping);
  await eraseSandboxAccount(platform, supplierId, stopping);
  await removeSupplier(platform.db, supplierId);
}
