import { staffRoutes } from '../../../contract/staff.ts';
import { api } from '../../api/client.ts';
import { staffSession } from '../../api/session.ts';
import type { SignInKind } from '../second-factor/use-sign-in-step.ts';

export const STAFF_SIGN_IN: SignInKind = {
  signIn: (body) => api(staffRoutes.signIn, { body }),
  beginEnrolment: (body) => api(staffRoutes.beginEnrolment, { body }),
  finishEnrolment: (body) => api(staffRoutes.finishEnrolment, { body }),
  store: (session: { token: string; email: string }) => staffSession.set(session),
  newAppPath: '/console/authenticator',
  lastResort: (
    <>
      ask an administrator to reset your account. The operator of the server can also reset it with{' '}
      <code>nmvs-portal staff reset</code>.
    </>
  ),
};
