import { accountRoutes } from '../../../contract/accounts.ts';
import { api } from '../../api/client.ts';
import type { SignInKind } from '../second-factor/use-sign-in-step.ts';
import { storeSession } from './store-session.ts';

export const SUPPLIER_SIGN_IN: SignInKind = {
  signIn: (body) => api(accountRoutes.signIn, { body }),
  beginEnrolment: (body) => api(accountRoutes.beginEnrolment, { body }),
  finishEnrolment: (body) => api(accountRoutes.finishEnrolment, { body }),
  store: storeSession,
  newAppPath: '/authenticator',
  lastResort: 'ask an owner of your company to reset your second factor. If you are the only owner, contact support.',
};
