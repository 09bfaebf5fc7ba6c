import { accountRoutes } from '../../../contract/accounts.ts';
import { supplierSignInRoutes } from '../../../contract/sign-ins.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { confirmOwnPassword } from '../accounts/check-password.ts';
import { issueLinkTokens } from '../accounts/download-links.ts';
import { endSignIn, endSignIns, listSignIns } from '../accounts/sessions.ts';
import { beginEnrolment, finishEnrolment, renewRecoveryCodes, turnOffSecondFactor } from './own-second-factor.ts';
import { signIn, switchCountry } from './sign-in.ts';

export function signInEndpoints(platform: Platform): Endpoint[] {
  const { transact } = platform;
  return [
    endpoint(accountRoutes.signIn, ({ body, ip }) => signIn(platform, body, ip)),
    endpoint(accountRoutes.beginEnrolment, ({ body, ip }) => beginEnrolment(platform, body, ip)),
    endpoint(accountRoutes.finishEnrolment, ({ body }) => finishEnrolment(platform, body)),
    endpoint(accountRoutes.renewRecoveryCodes, ({ caller, body, ip }) =>
      renewRecoveryCodes(platform, caller, body, ip),
    ),
    endpoint(accountRoutes.turnOffSecondFactor, ({ caller, body, ip }) =>
      turnOffSecondFactor(platform, caller, body, ip),
    ),
    endpoint(accountRoutes.signOut, ({ caller }) => transact(({ tx }) => endSignIn(tx, caller))),
    endpoint(accountRoutes.linkTokens, ({ caller }) => issueLinkTokens(platform, caller)),
    endpoint(accountRoutes.switchCountry, ({ caller, q }) => switchCountry(platform, caller, q.selectedCountry)),
    endpoint(supplierSignInRoutes.list, ({ caller }) => listSignIns(platform, caller)),
    endpoint(supplierSignInRoutes.endOthers, async ({ caller, body, ip }) => {
      await confirmOwnPassword(platform, caller, body.currentPassword, ip);
      await transact(async ({ tx, audit, publish }) => {
        await endSignIns(tx, caller.userId, caller.signInId);
        audit(caller.email, 'sign-ins.ended', caller.supplierId);
        publish(caller.supplierId, 'profile', 'team');
      });
    }),
  ];
}
