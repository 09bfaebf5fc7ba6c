import { ApiError } from '../../../contract/errors.ts';
import { siteRoutes } from '../../../contract/site.ts';
import type { Captcha } from '../../platform/abuse-guards/captcha.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import { safeError } from '../../platform/log.ts';
import type { SendMail } from '../../platform/mail/mailer.ts';
import type { Platform } from '../../platform/platform.ts';
import { changeCountry } from './change-country.ts';
import { isCountryOf, listCountries, revisionOfCountry } from './countries.ts';
import { currentLegalText, isRegistrationOpen, publishLegalText } from './legal-texts.ts';
import { changeSetting, readSetting, readWithRevision } from './settings.ts';

export function siteEndpoints(
  { config, db, health, transact }: Platform,
  captcha: Captcha,
  sendMail: SendMail,
): Endpoint[] {
  return [
    endpoint(siteRoutes.health, async () => ({ status: 'ok' }) as const),
    // The portal starts listening after the sandbox, so only the database needs to be checked.
    endpoint(siteRoutes.readiness, async () => {
      const problem = await health.problem();
      if (problem) throw new ApiError(503, problem);
      return { status: 'ok' } as const;
    }),
    endpoint(siteRoutes.about, async () => ({
      demo: config.mode === 'demo',
      captcha: config.captcha,
      registrationOpen: await isRegistrationOpen(db),
      supportEmail: (await readSetting(db, 'support'))?.email ?? null,
      sandboxUrl: config.sandboxUrl,
      sentryDsn: config.sentryDsn,
    })),
    endpoint(siteRoutes.captcha, () => captcha.challenge()),
    endpoint(siteRoutes.countries, async () => (await listCountries(db)).filter(({ offered }) => offered)),
    endpoint(siteRoutes.legalText, async ({ params }) => {
      const text = await currentLegalText(db, params.kind);
      return { ...text, revision: String(text.version) };
    }),
    endpoint(siteRoutes.allCountries, async ({ caller }) =>
      (await listCountries(db))
        .filter(({ code }) => isCountryOf(caller, code))
        .map((country) => ({ ...country, revision: revisionOfCountry(country) })),
    ),
    endpoint(siteRoutes.saveCountry, ({ caller, params, body }) =>
      transact((t) => changeCountry(t, caller.email, params.code, body)),
    ),
    endpoint(siteRoutes.saveLegalText, ({ caller, params, body }) =>
      transact((t) => publishLegalText(t, caller.email, params.kind, body.markdown, body.revision)),
    ),
    endpoint(siteRoutes.supportEmail, () => readWithRevision(db, 'support')),
    endpoint(siteRoutes.saveSupportEmail, ({ caller, body: { email, revision } }) =>
      transact((t) => changeSetting(t, caller.email, 'support', { email }, revision)),
    ),
    // The mail is sent directly and not by a job, so that the administrator sees the mail server's answer.
    endpoint(siteRoutes.sendTestMail, async ({ caller, body }) => {
      await transact(async ({ audit }) => audit(caller.email, 'mail.tested', body.to));
      await sendMail({
        to: body.to,
        subject: 'Test mail',
        blocks: [`${caller.name} sent this from the console. Outgoing mail works.`],
      }).catch((error) => {
        throw new ApiError(502, `The mail server did not accept the e-mail: ${safeError(error).message}`);
      });
    }),
  ];
}
