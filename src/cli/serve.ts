import { isRegistrationOpen } from '../server/features/site/legal-texts.ts';
import { listStaff } from '../server/features/staff/manage-staff.ts';
import type { Platform } from '../server/platform/platform.ts';
import { assertReadyToServe, loadConfig } from '../server/platform/settings/config.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { runApp } from './run-app.ts';

async function warnings({ config, db }: Platform): Promise<(string | false)[]> {
  const staff = (await listStaff(db)).filter(({ disabled }) => !disabled);
  return [
    !config.captcha && 'CAPTCHA is off, which is meant for automated tests.',
    !config.rateLimits && 'RATE_LIMITS is off, which is meant for automated tests.',
    !staff.some(({ role }) => role === 'ADMIN') && 'There is no administrator. Add one with "nmvs-portal staff add".',
    !(await isRegistrationOpen(db)) &&
      'Registration is closed until an administrator has published the legal texts in the console.',
  ];
}

export async function serve(): Promise<void> {
  const config = loadConfig('serve', readEnvironment());
  assertReadyToServe(config);
  const { platform } = await runApp(config);
  for (const warning of await warnings(platform)) if (warning) platform.log.warn(`Warning: ${warning}`);
  platform.log.info({ portal: config.publicUrl, sandbox: config.sandboxUrl }, 'Ready');
}
