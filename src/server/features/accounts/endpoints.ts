import { accountRoutes } from '../../../contract/accounts.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { requestEmailChange } from './change-email.ts';
import { changePassword, mailResetLink, resetPassword, userOfResetLink } from './change-password.ts';

export function accountEndpoints(platform: Platform): Endpoint[] {
  return [
    endpoint(accountRoutes.forgotPassword, ({ body }) => mailResetLink(platform, body.email)),
    endpoint(accountRoutes.verifyResetToken, ({ query }) => userOfResetLink(platform, query.t)),
    endpoint(accountRoutes.resetPassword, ({ body }) => resetPassword(platform, body.token, body.password)),
    endpoint(accountRoutes.changePassword, ({ caller, body, ip }) => changePassword(platform, caller, body, ip)),
    endpoint(accountRoutes.requestEmailChange, ({ caller, body, ip }) =>
      requestEmailChange(platform, caller, body, ip),
    ),
  ];
}
