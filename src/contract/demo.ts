import { z } from 'zod';
import { instant } from './fields.ts';
import { routes } from './route.ts';

const signIn = z.object({ email: z.string(), password: z.string() });

export const demoRoutes = routes({
  mail: {
    method: 'GET',
    path: '/demo/mail',
    summary: 'The mail that the demo would have sent, newest first',
    access: 'demo',
    response: z.array(
      z.object({
        id: z.string(),
        to: z.string(),
        subject: z.string(),
        text: z.string(),
        html: z.string(),
        sentAt: instant,
      }),
    ),
  },
  accounts: {
    method: 'GET',
    path: '/demo/accounts',
    summary: 'The e-mail addresses and passwords of the sample accounts',
    access: 'demo',
    response: z.object({ supplier: signIn, reviewer: signIn, admin: signIn }),
  },
});
