import { accountRoutes } from '../../../contract/accounts.ts';
import { ApiError } from '../../../contract/errors.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmEmailChange, requestEmailChange } from './change-email.ts';
import { changePassword, mailResetLink, resetPassword, userOfResetLink } from './change-password.ts';
import { issueLinkTokens } from './link-tokens.ts';
import { readProfile } from './profile.ts';
import { updateUser } from './save-account.ts';
import { endSignIn } from './sessions.ts';
import { signIn, switchCountry } from './sign-in.ts';

export function accountEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  return [
    endpoint(accountRoutes.signIn, ({ body, ip }) => signIn(platform, body, ip)),
    endpoint(accountRoutes.signOut, ({ caller }) => transact(({ tx }) => endSignIn(tx, caller))),
    endpoint(accountRoutes.linkTokens, ({ caller }) => issueLinkTokens(platform, caller)),
    endpoint(accountRoutes.switchCountry, ({ caller, q }) => switchCountry(platform, caller, q.selectedCountry)),
    endpoint(accountRoutes.forgotPassword, ({ body }) => mailResetLink(platform, body.email)),
    endpoint(accountRoutes.verifyResetToken, ({ query }) => userOfResetLink(platform, query.t)),
    endpoint(accountRoutes.resetPassword, ({ body }) => resetPassword(platform, body.token, body.password)),
    endpoint(accountRoutes.changePassword, ({ caller, body, ip }) => changePassword(platform, caller, body, ip)),
    endpoint(accountRoutes.requestEmailChange, ({ caller, body, ip }) =>
      requestEmailChange(platform, caller, body, ip),
    ),
    endpoint(accountRoutes.confirmEmailChange, ({ body }) => confirmEmailChange(platform, body.token)),
    endpoint(accountRoutes.profile, ({ caller, query }) => {
      if (query.em && query.em !== caller.email) throw new ApiError(404, 'Profile not found.');
      return readProfile(db, caller.userId);
    }),
    endpoint(accountRoutes.subscribe, ({ caller, body }) =>
      transact((t) => updateUser(t, { id: caller.userId, supplierId: caller.supplierId }, { newsletter: body.optIn })),
    ),
  ];
}
