import { z } from 'zod';
import { givenPassword, instant } from './fields.ts';
import { routes } from './route.ts';

const signIn = z.object({ signedInAt: instant, lastUsedAt: instant, current: z.boolean() });
export type SignIn = z.output<typeof signIn>;

const list = { method: 'GET', summary: 'The caller’s open sign-ins, newest first', response: z.array(signIn) } as const;
const endOthers = {
  method: 'POST',
  summary: 'End all of the caller’s other sign-ins',
  body: z.object({ currentPassword: givenPassword }),
} as const;

export const supplierSignInRoutes = routes({
  list: { ...list, path: '/user/sign-ins', access: 'supplier', topic: 'profile' },
  endOthers: { ...endOthers, path: '/user/sign-ins/end-others', access: 'supplier', needs: 'read' },
});

export const staffSignInRoutes = routes({
  list: { ...list, path: '/console/me/sign-ins', access: 'reviewer', topic: 'site' },
  endOthers: { ...endOthers, path: '/console/me/sign-ins/end-others', access: 'reviewer' },
});
