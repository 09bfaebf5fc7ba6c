import { privacyRoutes } from '../../../contract/privacy.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { accountOfContact, accountOfUser } from '../accounts/account.ts';
import { confirmOwnPassword } from '../accounts/check-password.ts';
import { revokeOrphanedCertificate } from '../certificates/certificates.ts';
import { deleteCompany, withdrawRegistration } from './delete-account.ts';
import { deletePerson } from './delete-person.ts';
import { exportAccount } from './export-account.ts';
import { exportPerson } from './export-person.ts';

export function privacyEndpoints(platform: Platform): Endpoint[] {
  const { db } = platform;
  return [
    endpoint(privacyRoutes.exportOwn, async ({ caller, query }) =>
      exportAccount(platform, caller.email, await accountOfUser(db, caller.userId), query.log === 'true'),
    ),
    endpoint(privacyRoutes.deleteOwn, async ({ caller, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await deleteCompany(platform, caller.supplierId, caller);
    }),
    endpoint(privacyRoutes.exportPerson, async ({ caller }) =>
      exportPerson(platform, await accountOfUser(db, caller.userId)),
    ),
    endpoint(privacyRoutes.deletePerson, async ({ caller, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await deletePerson(platform, caller);
    }),
    endpoint(privacyRoutes.withdrawRegistration, ({ body, ip }) => withdrawRegistration(platform, body, ip)),
    endpoint(privacyRoutes.exportSupplier, async ({ caller, params, query }) =>
      exportAccount(platform, caller.email, await accountOfContact(db, params.id), query.log === 'true'),
    ),
    endpoint(privacyRoutes.deleteSupplier, ({ caller, params }) => deleteCompany(platform, params.id, caller)),
    endpoint(privacyRoutes.revokeOrphanedCertificate, ({ caller, params, body }) =>
      platform.transact((transaction) => revokeOrphanedCertificate(transaction, caller.email, params.id, body.message)),
    ),
  ];
}
