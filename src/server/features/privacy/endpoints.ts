import { privacyRoutes } from '../../../contract/privacy.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmOwnPassword } from '../accounts/check-password.ts';
import { revokeOrphanedCertificate } from '../certificates/certificates.ts';
import { deleteAccount } from './delete-account.ts';
import { exportAccount } from './export-account.ts';

export function privacyEndpoints(platform: Platform): Endpoint[] {
  return [
    endpoint(privacyRoutes.exportOwn, ({ caller, query }) =>
      exportAccount(platform, caller.email, caller.supplierId, query.log === 'true'),
    ),
    endpoint(privacyRoutes.deleteOwn, async ({ caller, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await deleteAccount(platform, caller.supplierId);
    }),
    endpoint(privacyRoutes.exportSupplier, ({ caller, params, query }) =>
      exportAccount(platform, caller.email, params.id, query.log === 'true'),
    ),
    endpoint(privacyRoutes.deleteSupplier, ({ caller, params }) => deleteAccount(platform, params.id, caller.email)),
    endpoint(privacyRoutes.revokeOrphanedCertificate, ({ caller, params, body }) =>
      platform.transact((transaction) => revokeOrphanedCertificate(transaction, caller.email, params.id, body.message)),
    ),
  ];
}
