import { z } from 'zod';
import { credentials } from './accounts.ts';
import { email, mailedToken } from './fields.ts';
import { routes } from './route.ts';

export const confirmationRoutes = routes({
  confirm: {
    method: 'GET',
    path: '/user/confirm',
    summary: 'Confirm the e-mail address, with `e` and `t` of the mailed link',
    access: 'public',
    throttle: 'passwordReset',
    q: z.object({ email, token: mailedToken }),
  },
  resendConfirmation: {
    method: 'POST',
    path: '/user/confirm/resend',
    summary: 'Mail the confirmation link again',
    access: 'public',
    throttle: 'mail',
    body: credentials,
  },
});
