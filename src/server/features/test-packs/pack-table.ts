import type { PackLabel } from '../../../contract/test-packs.ts';
import { toUsDate } from '../../../domain/gs1.ts';

export const PACK_COLUMNS = [
  'Scenario',
  'Scheme',
  'Product code',
  'Batch id',
  'Expiry date (MM/DD/YY)',
  'Expiry date (YYMMDD)',
  'Serial number',
];

export function toRow({ scenario, scheme, productCode, batchId, expiryDate, serialNumber }: PackLabel): string[] {
  return [scenario, scheme, productCode, batchId, toUsDate(expiryDate), expiryDate, serialNumber];
}
