import { accountRoutes } from '../../../contract/accounts.ts';
import { confirmationRoutes } from '../../../contract/confirmation.ts';
import { applicationRoutes } from '../../../contract/registration.ts';
import { registrationReviewRoutes } from '../../../contract/registration-review.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { applyForCountries, register, rejectedApplication } from './apply.ts';
import { changeAccess } from './change-access.ts';
import { changeCompany, changeOwnAddress, changeOwnName } from './change-company.ts';
import { confirmAddress, resendConfirmation } from './confirm.ts';
import { decideRegistration } from './decide-registration.ts';
import { seemsToExist } from './duplicate-signs.ts';
import { readApplication, readQueue } from './review-queue.ts';

export function registrationEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  return [
    endpoint(applicationRoutes.register, ({ body, ip }) => register(platform, body, ip)),
    endpoint(applicationRoutes.applyForCountries, ({ caller, body }) => applyForCountries(platform, caller, body)),
    endpoint(applicationRoutes.checkCompany, async ({ body }) => ({ seemsToExist: await seemsToExist(db, body) })),
    endpoint(applicationRoutes.rejectedApplication, ({ body, ip }) => rejectedApplication(platform, body, ip)),
    endpoint(applicationRoutes.changeCompany, ({ caller, body }) => changeCompany(platform, caller, body)),
    endpoint(applicationRoutes.changeOwnName, ({ caller, body }) => changeOwnName(platform, caller, body)),
    endpoint(accountRoutes.confirmEmailChange, ({ body }) => changeOwnAddress(platform, body.token)),
    endpoint(confirmationRoutes.confirm, ({ q }) => confirmAddress(platform, q)),
    endpoint(confirmationRoutes.resendConfirmation, ({ body, ip }) => resendConfirmation(platform, body, ip)),
    endpoint(registrationReviewRoutes.queue, ({ caller, q }) => readQueue(db, caller, q)),
    endpoint(registrationReviewRoutes.one, ({ caller, params }) => readApplication(db, caller, params.id)),
    endpoint(registrationReviewRoutes.decide, ({ caller, params, body }) =>
      decideRegistration(platform, caller, params.id, body),
    ),
    endpoint(registrationReviewRoutes.setSupplierActive, ({ caller, params, body }) =>
      transact((t) => changeAccess(t, caller.email, params.id, body.active)),
    ),
  ];
}
