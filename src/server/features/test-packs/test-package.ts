import type { z } from 'zod';
import type { packageRequest, TestPackage } from '../../../contract/test-packs.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { PackSet, SetDetails } from '../../sandbox/packs/pack-sets.ts';

export function toSetDetails(
  kind: SetDetails['kind'],
  request: z.output<typeof packageRequest>,
  { userId: createdBy, isApiToken }: SupplierCaller,
): SetDetails {
  const {
    testCaseName: name,
    testCaseDescription: description = '',
    productName,
    productVersion,
    endCustomers,
  } = request;
  return {
    kind,
    name,
    description,
    productName,
    productVersion,
    endCustomers,
    createdBy,
    madeByToken: isApiToken ?? false,
  };
}

export function toTestPackage(set: PackSet, publicUrl: string): TestPackage {
  return {
    ...set,
    url: `${publicUrl}/api/${set.kind === 'STANDARD' ? 'std-test-package' : 'baseline/package'}/download/${set.id}`,
    testCaseName: set.name,
    testCaseDescription: set.description,
    status: 'ACTIVE',
    totalPacks: set.totalPacks - set.checkPacks,
    updatedAt: set.downloadedAt ?? set.createdAt,
  };
}
