import { z } from 'zod';
import { credentials } from './accounts.ts';
import { companyChanges, countryApplication, personFields, registration } from './application.ts';
import { applicant, product } from './company.ts';
import { blankable, line } from './fields.ts';
import { routes } from './route.ts';

export const COMPANY_SEEMS_TO_EXIST =
  'Your company seems to be registered already. If so, you need no registration of your own: a colleague can invite you to the company’s team, and no review is needed.';

export const HOW_TO_BE_INVITED =
  'An address that has an account cannot be invited. To be invited, enter your address and password on the sign-in page, and choose “Withdraw this registration”.';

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
    response: z.object({
      confirmationNeeded: z.boolean(),
      notice: z.string().optional().describe('Given if the company seems to be registered already'),
    }),
  },
  checkCompany: {
    method: 'POST',
    path: '/user/register/check',
    summary: 'Whether an accepted company has this name, e-mail domain or website. It never says which company',
    access: 'public',
    throttle: 'companyCheck',
    body: z.object({ companyName: blankable(line(200)), email: blankable(line(254)), website: blankable(line(300)) }),
    response: z.object({ seemsToExist: z.boolean() }),
  },
  rejectedApplication: {
    method: 'POST',
    path: '/user/register/rejected',
    summary: 'What a rejected supplier entered, for the countries that let it apply again',
    access: 'public',
    throttle: 'signIn',
    body: credentials,
    response: applicant.extend({
      software: z.array(product),
      furtherRemarks: z.string().optional(),
      activateNewsletter: z.boolean(),
      stillInReview: z.array(z.string()).describe('The names of the countries that have not decided yet'),
    }),
  },
  changeCompany: {
    method: 'PATCH',
    path: '/user/company',
    summary: 'Change some of the company’s details. Its reviewers see what has changed',
    access: 'supplier',
    needs: 'manage',
    body: companyChanges,
  },
  changeOwnName: {
    method: 'PUT',
    path: '/user/me/name',
    summary: 'Correct the caller’s own name',
    access: 'supplier',
    needs: 'read',
    body: z.object({ ...personFields, salutation: personFields.salutation.optional() }),
  },
  applyForCountries: {
    method: 'POST',
    path: '/user/country/register',
    summary: 'Apply for more countries, or apply again after a rejection',
    access: 'supplier',
    needs: 'manage',
    throttle: 'mail',
    body: countryApplication,
    status: 201,
  },
});
