import type { SessionUser } from '../../../contract/accounts.ts';
import { supplierSession } from '../../api/session.ts';
import { telemetry } from '../../api/telemetry.ts';

export function storeSession(session: SessionUser): void {
  telemetry.add('sws_login', session.selectedSoftwareCountry);
  supplierSession.set(session);
}
