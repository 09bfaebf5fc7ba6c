import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Transaction } from '../../platform/transact.ts';

export type Actor = Pick<SupplierCaller, 'email' | 'supplierId' | 'isApiToken'>;

/**
 * Adds an entry to the audit trail, which the company's activity page shows if `describe-activity.ts` knows the action.
 * Name another person only in the detail `email`, so that a deletion finds it.
 */
export function recordActivity(
  { audit, publish }: Transaction,
  { email, supplierId, isApiToken }: Actor,
  action: string,
  details: Record<string, unknown> = {},
  subject = supplierId,
): void {
  audit(email, action, subject, isApiToken ? { ...details, byToken: true } : details);
  publish(supplierId, 'activity');
}
