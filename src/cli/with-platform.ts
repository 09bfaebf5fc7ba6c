import { createLogger } from '../server/platform/log.ts';
import { openPlatform, type Platform } from '../server/platform/platform.ts';
import { loadConfig } from '../server/platform/settings/config.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';

/** Opens the platform for a command that works on the stored data and then exits. */
export async function withPlatform(work: (platform: Platform) => Promise<void>): Promise<void> {
  const platform = await openPlatform(loadConfig('serve', readEnvironment()), createLogger('error'));
  try {
    await work(platform);
  } finally {
    await platform.close();
  }
}
