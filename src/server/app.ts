import { apiTokenEndpoints } from './features/accounts/api-token-endpoints.ts';
import { findApiTokenOwner } from './features/accounts/api-tokens.ts';
import { findOwnerOfDownloadLink } from './features/accounts/download-links.ts';
import { accountEndpoints } from './features/accounts/endpoints.ts';
import { findSignedInUser } from './features/accounts/sessions.ts';
import { activityEndpoints } from './features/activity/endpoints.ts';
import { articleEndpoints } from './features/articles/endpoints.ts';
import { assignmentEndpoints } from './features/assignments/endpoints.ts';
import { auditEndpoints } from './features/audit/endpoints.ts';
import { auditArchiveEndpoints } from './features/audit-archive/endpoints.ts';
import { baselineConversationEndpoints } from './features/baseline/conversation-endpoints.ts';
import { baselineEndpoints } from './features/baseline/endpoints.ts';
import { baselineReviewEndpoints } from './features/baseline/review-endpoints.ts';
import { screenshotEndpoints } from './features/baseline/screenshot-endpoints.ts';
import { warningEndpoints } from './features/baseline/warning-endpoints.ts';
import { callLogEndpoints } from './features/call-log/endpoints.ts';
import { certificateEndpoints } from './features/certificates/endpoints.ts';
import { conditionEndpoints } from './features/conditions/endpoints.ts';
import { credentialEndpoints } from './features/credentials/endpoints.ts';
import { type DemoFile, writeDemoFiles } from './features/demo/demo-files.ts';
import { disableSamples } from './features/demo/disable-samples.ts';
import { demoEndpoints } from './features/demo/endpoints.ts';
import { createInbox } from './features/demo/inbox.ts';
import { type DemoSecrets, ensureSamples } from './features/demo/sample-data.ts';
import { documentEndpoints } from './features/documents/endpoints.ts';
import { helpSearchEndpoints } from './features/help-search/endpoints.ts';
import { jobEndpoints } from './features/jobs/endpoints.ts';
import { newsletterHandler } from './features/newsletter/deliver-newsletter.ts';
import { newsletterEndpoints } from './features/newsletter/endpoints.ts';
import { overviewEndpoints } from './features/overview/endpoints.ts';
import { pipelineToolEndpoints } from './features/pipeline-tools/endpoints.ts';
import { practiceRunEndpoints } from './features/practice-runs/endpoints.ts';
import { deletePerson } from './features/privacy/delete-person.ts';
import { privacyEndpoints } from './features/privacy/endpoints.ts';
import { privacyJobs } from './features/privacy/jobs.ts';
import { productEndpoints } from './features/products/endpoints.ts';
import { profileEndpoints } from './features/profile/endpoints.ts';
import { registrationConversationEndpoints } from './features/registration/conversation-endpoints.ts';
import { registrationEndpoints } from './features/registration/endpoints.ts';
import { fileRegistration, fileRegistrationJob } from './features/registration/file-registration.ts';
import { countriesOfSupplier } from './features/registration/find-registrations.ts';
import { sandboxUserEndpoints } from './features/sandbox-users/endpoints.ts';
import { noticeHandler } from './features/service-notices/deliver-notice.ts';
import { serviceNoticeEndpoints } from './features/service-notices/endpoints.ts';
import { signInEndpoints } from './features/sign-in/endpoints.ts';
import { installCountries } from './features/site/countries.ts';
import { siteEndpoints } from './features/site/endpoints.ts';
import { contentChangedJob } from './features/site/legal-texts.ts';
import { noticeEndpoints } from './features/site/notice-endpoints.ts';
import { requirementEndpoints } from './features/site/requirement-endpoints.ts';
import { staffEndpoints } from './features/staff/endpoints.ts';
import { findSignedInStaff } from './features/staff/staff-sessions.ts';
import { supplierEndpoints } from './features/suppliers/endpoints.ts';
import { answerHandler } from './features/support/deliver-answer.ts';
import { supportDeskEndpoints } from './features/support/desk-endpoints.ts';
import { supportEndpoints } from './features/support/endpoints.ts';
import { teamEndpoints } from './features/team/endpoints.ts';
import { recordTelemetry } from './features/telemetry/record.ts';
import { testPackEndpoints } from './features/test-packs/endpoints.ts';
import { tourEndpoints } from './features/tour/endpoints.ts';
import { tryCallEndpoints } from './features/try-call/endpoints.ts';
import { tutorialEndpoints } from './features/tutorials/endpoints.ts';
import { installContent } from './install-content.ts';
import { createCaptcha } from './platform/abuse-guards/captcha.ts';
import { sha256 } from './platform/crypto/secrets.ts';
import { isDirectAndLocal } from './platform/http/proxy.ts';
import { buildPortalServer, type PortalParts } from './platform/http/server.ts';
import { handle, type JobHandler } from './platform/jobs/job.ts';
import { JobRunner } from './platform/jobs/job-runner.ts';
import { sendMailJob } from './platform/mail/mail.ts';
import { createMailer, mailHandler, type SendMail } from './platform/mail/mailer.ts';
import { gracefulCloser } from './platform/network/graceful-close.ts';
import { explainListenFailure } from './platform/network/listen.ts';
import type { Platform } from './platform/platform.ts';
import { type CallIntake, createCallIntake } from './sandbox/calls/call-intake.ts';
import { startSandbox } from './sandbox/http/listener.ts';
import { sandboxJobs } from './sandbox/jobs.ts';
import { loadAuthority } from './sandbox/pki/authority.ts';
import { trustAnchor } from './sandbox/pki/server-certificate.ts';

export interface App {
  demo: DemoFile | undefined;
  /** Finishes the work in progress, and closes the platform. */
  stop(): Promise<void>;
}

async function portalParts(
  platform: Platform,
  intake: CallIntake,
  sendMail: SendMail,
  handlers: JobHandler[],
  samples: DemoSecrets | undefined,
): Promise<PortalParts> {
  const captcha = await createCaptcha(platform);
  return {
    captcha,
    endpoints: [
      ...siteEndpoints(platform, captcha, sendMail),
      ...accountEndpoints(platform),
      ...profileEndpoints(platform),
      ...registrationEndpoints(platform),
      ...staffEndpoints(platform),
      ...signInEndpoints(platform),
      ...teamEndpoints(platform, (caller) => deletePerson(platform, caller)),
      ...activityEndpoints(platform),
      ...auditEndpoints(platform),
      ...jobEndpoints(platform, handlers),
      ...credentialEndpoints(platform),
      ...sandboxUserEndpoints(platform),
      ...conditionEndpoints(platform),
      ...testPackEndpoints(platform),
      ...callLogEndpoints(platform),
      ...tryCallEndpoints(platform, intake),
      ...apiTokenEndpoints(platform),
      ...baselineEndpoints(platform),
      ...baselineReviewEndpoints(platform),
      ...screenshotEndpoints(platform),
      ...auditArchiveEndpoints(platform),
      ...practiceRunEndpoints(platform),
      ...productEndpoints(platform),
      ...warningEndpoints(platform),
      ...certificateEndpoints(platform),
      ...articleEndpoints(platform),
      ...newsletterEndpoints(platform),
      ...documentEndpoints(platform),
      ...tutorialEndpoints(platform),
      ...pipelineToolEndpoints(platform),
      ...tourEndpoints(platform),
      ...noticeEndpoints(platform),
      ...requirementEndpoints(platform),
      ...supportEndpoints(platform),
      ...supportDeskEndpoints(platform),
      ...assignmentEndpoints(platform),
      ...baselineConversationEndpoints(platform),
      ...registrationConversationEndpoints(platform),
      ...supplierEndpoints(platform),
      ...serviceNoticeEndpoints(platform),
      ...helpSearchEndpoints(platform),
      ...overviewEndpoints(platform),
      ...privacyEndpoints(platform),
      ...(samples ? demoEndpoints(platform, samples) : []),
    ],
    authenticators: {
      supplier: (token) => findSignedInUser(platform, token, 'call'),
      apiToken: (token) => findApiTokenOwner(platform, token),
      download: (token, kind) => findOwnerOfDownloadLink(platform, token, kind),
      staff: (token) => findSignedInStaff(platform, token, 'call'),
      opensInbox: (request, key = '') =>
        isDirectAndLocal(platform.config, request) ||
        (samples !== undefined && sha256(key) === sha256(samples.inboxKey)),
    },
    async findListener(token) {
      const supplier = await findSignedInUser(platform, token, 'peek');
      if (supplier)
        return { audience: supplier.supplierId, record: (events) => recordTelemetry(platform, supplier, events) };
      return (await findSignedInStaff(platform, token, 'peek')) && { audience: 'staff' };
    },
  };
}

function jobHandlers(platform: Platform, sendMail: SendMail): JobHandler[] {
  return [
    mailHandler(sendMailJob, sendMail),
    newsletterHandler(platform, sendMail),
    answerHandler(sendMail),
    noticeHandler(platform, sendMail),
    handle(fileRegistrationJob, ({ id }) => fileRegistration(platform, id)),
    handle(contentChangedJob, () => installContent(platform)),
    ...privacyJobs(platform),
    ...sandboxJobs(platform, (supplierId) => countriesOfSupplier(platform.db, supplierId)),
  ];
}

/** Connects the parts and starts them. The portal listens last, so its first answer means that everything is ready. */
export async function startApp(platform: Platform): Promise<App> {
  const { config } = platform;
  const stoppers: (() => Promise<unknown>)[] = [];
  async function stop(): Promise<void> {
    await Promise.all(stoppers.map((stopPart) => stopPart()));
    await platform.close();
  }
  try {
    // This runs before any port opens: a demo must not expose real data, and `serve` must not accept the demo's
    // accounts.
    await platform.transact(installCountries);
    const samples = config.mode === 'demo' ? await ensureSamples(platform) : undefined;
    if (!samples) for (const sentence of await disableSamples(platform)) platform.log.warn(sentence);
    if (config.metrics) stoppers.push(await platform.metrics.serve(config.metrics));
    const intake = createCallIntake(platform);
    stoppers.push(await startSandbox(platform, intake));
    const demo = samples && writeDemoFiles(config, samples, trustAnchor(config, await loadAuthority(platform.keys)));
    await installContent(platform);
    const sendMail = createMailer(config, samples && createInbox(platform));
    const handlers = jobHandlers(platform, sendMail);
    const jobs = new JobRunner(platform, handlers);
    const portal = await buildPortalServer(platform, await portalParts(platform, intake, sendMail, handlers, samples));
    stoppers.push(
      gracefulCloser(portal.server, () => portal.close()),
      () => jobs.stop(),
    );
    await jobs.start();
    await portal
      .listen({ host: config.host, port: config.port })
      .catch((error) => explainListenFailure(error, 'PORT', config.host, config.port));
    return { demo, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
