import { z } from 'zod';
import { countryApplication, registration } from './application.ts';
import { routes } from './route.ts';

export const applicationRoutes = routes({
  register: {
    method: 'POST',
    path: '/user/register',
    summary: 'Register; with the account’s own password, apply again after a rejection',
    access: 'public',
    captcha: true,
    throttle: 'registration',
    body: registration,
    status: 201,
    response: z.object({ confirmationNeeded: z.boolean() }),
  },
  applyForCountries: {
    method: 'POST',
    path: '/user/country/register',
    summary: 'Apply for further countries, or again for one that rejected',
    access: 'supplier',
    throttle: 'mail',
    body: countryApplication,
    status: 201,
  },
});
