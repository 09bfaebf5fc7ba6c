import { z } from 'zod';
import { countryApplication, registration } from './application.ts';
import { routes } from './route.ts';

export const applicationRoutes = routes({
  register: {
    method: 'POST',
    path: '/user/register',
    summary:
      'Register. After a rejection, register with the account’s password to apply again. Answers 409 if `termsVersion` is not the current version of the terms',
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
    summary: 'Apply for more countries, or apply again after a rejection',
    access: 'supplier',
    throttle: 'mail',
    body: countryApplication,
    status: 201,
  },
});
