import { defineConfig } from '@playwright/test';
import { ensureBrowser } from './scripts/browser.mjs';
import { FULL_RUN_ONLY, IS_QUICK_RUN } from './tests/browser/quick-run.ts';

export default defineConfig({
  testDir: 'tests/browser',
  globalSetup: './tests/browser/setup.ts',
  grepInvert: IS_QUICK_RUN ? new RegExp(FULL_RUN_ONLY.tag) : undefined,
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: { executablePath: await ensureBrowser(), args: ['--disable-gpu'] },
  },
});
