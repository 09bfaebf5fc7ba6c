import { defineConfig } from '@playwright/test';
import { ensureBrowser } from './scripts/browser.mjs';

export default defineConfig({
  testDir: 'tests/browser',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: await ensureBrowser() },
  },
});
