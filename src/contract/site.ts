import { z } from 'zod';
import { EVERY_PAGE } from './every-page.ts';
import { blankable, countryCode, email, instant, line, paragraphs, readRevision, webAddress } from './fields.ts';
import { routes } from './route.ts';
import { BASELINE_RULES, LEGAL_TEXTS } from './vocabulary.ts';

const country = z.object({
  id: z.string(),
  code: z.string(),
  name: z.string(),
  baseline: z.enum(BASELINE_RULES),
  chapter8Required: z.boolean(),
  nams: z.boolean(),
  phone: z.string().nullable(),
  serviceTime: z.string().nullable(),
  createdAt: instant,
  updatedAt: instant,
});

export const countrySettings = z.object({
  name: line(100),
  offered: z.boolean(),
  baseline: z.enum(BASELINE_RULES),
  chapter8Required: z.boolean(),
  nams: z.boolean(),
  phone: blankable(line(40)),
  serviceTime: blankable(line(100)),
  iqeEndpoint: blankable(webAddress),
  productionEndpoint: blankable(webAddress),
});
export type CountrySettings = z.output<typeof countrySettings>;

export const nmvsCountryCode = countryCode.regex(/^[a-z]{2}$/, 'A country code has two letters.');

const legalParams = z.object({ kind: z.enum(LEGAL_TEXTS) });
const health = z.object({ status: z.literal('ok') });

/** What an operator must replace in a legal template: `[[like this]]`. */
export const TEMPLATE_BLANK = /\[\[([^\]]+)\]\]/g;

export const siteRoutes = routes({
  health: { method: 'GET', path: '/health', summary: 'The process is running', access: 'public', response: health },
  readiness: {
    ...EVERY_PAGE.readiness,
    response: health,
  },
  about: {
    ...EVERY_PAGE.about,
    response: z.object({
      demo: z.boolean(),
      captcha: z.boolean(),
      registrationOpen: z.boolean(),
      supportEmail: z.string().nullable(),
      sandboxUrl: z.string(),
      sentryDsn: z.string().optional(),
    }),
  },
  captcha: {
    method: 'GET',
    path: '/captcha/challenge',
    summary: 'An ALTCHA challenge. Send the solved payload in X-Captcha-Token. It can be used once',
    access: 'public',
    throttle: 'captcha',
    response: z.object({ parameters: z.unknown(), signature: z.string().optional() }),
  },
  countries: {
    ...EVERY_PAGE.countries,
    response: z.array(country),
  },
  legalText: {
    method: 'GET',
    path: '/legal/:kind',
    summary: 'A legal text as Markdown. Version 0 is the template',
    access: 'public',
    topic: 'site',
    params: legalParams,
    response: z.object({ markdown: z.string(), version: z.int(), updatedAt: instant.nullable(), revision: z.string() }),
  },
  allCountries: {
    method: 'GET',
    path: '/console/countries',
    summary: 'The reviewer’s countries, offered or not',
    access: 'reviewer',
    topic: 'site',
    response: z.array(
      country.extend({
        offered: z.boolean(),
        iqeEndpoint: z.string().nullable(),
        productionEndpoint: z.string().nullable(),
        revision: z.string(),
      }),
    ),
  },
  saveCountry: {
    method: 'PUT',
    path: '/console/countries/:code',
    summary: 'Add or change a country. With an empty `revision`, it only adds',
    access: 'admin',
    params: z.object({ code: nmvsCountryCode }),
    body: countrySettings.extend({ revision: readRevision }),
  },
  saveLegalText: {
    method: 'PUT',
    path: '/console/legal/:kind',
    summary: 'Publish a new version of a legal text',
    access: 'admin',
    params: legalParams,
    body: z.object({
      markdown: paragraphs(100_000).refine((text) => !text.match(TEMPLATE_BLANK), {
        error: ({ input }) =>
          `Fill in these blanks first: ${[...new Set(String(input).match(TEMPLATE_BLANK))].join(', ')}`,
      }),
      revision: readRevision,
    }),
  },
  supportEmail: {
    method: 'GET',
    path: '/console/settings/support-email',
    summary: 'The support e-mail address, as it was saved',
    access: 'admin',
    topic: 'site',
    response: z.object({ email: z.string().optional(), revision: z.string() }),
  },
  saveSupportEmail: {
    method: 'PUT',
    path: '/console/settings/support-email',
    summary: 'Set the support e-mail address',
    access: 'admin',
    body: z.object({ email, revision: readRevision }),
  },
  sendTestMail: {
    method: 'POST',
    path: '/console/settings/test-mail',
    summary: 'Send a test mail immediately, and report the mail server’s answer',
    access: 'admin',
    throttle: 'mail',
    body: z.object({ to: email }),
  },
});
