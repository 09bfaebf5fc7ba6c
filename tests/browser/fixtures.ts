import { cpSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { QUICK_START, SHORT_LIVED, startProcess, TESTING, tempFolder } from '../support/cli.ts';
import { portalClient } from '../support/portal-client.ts';
import { countOpenRequests } from './inspect.ts';

export { expect };

const storage = () => JSON.parse(process.env.TEST_STORAGE);

export const emptyFolder = () => tempFolder(storage().scratch);

/** A copy of a demo's data folder. Copying is much faster than creating a database. */
function preparedFolder() {
  const folder = emptyFolder();
  cpSync(storage().template, folder, { recursive: true });
  return folder;
}

export async function startDemo(settings = {}) {
  const env = { ...settings, DATA_DIR: settings.DATA_DIR ?? preparedFolder() };
  const running = await startProcess('demo', env, { nodeArgs: [SHORT_LIVED, ...QUICK_START] });
  return { ...portalClient(running.url, running.demo), running };
}

export const test = base.extend({
  portal: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const portal = await startDemo(TESTING);
      await use(portal);
      await portal.running.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ portal }, use) => use(portal.url),

  /** Fails a test in which a page throws, writes to the console, or sends a request to another host. */
  context: async ({ context }, use) => {
    const problems = [];
    // The browser itself logs each failed request, so those messages are ignored.
    context.on(
      'console',
      (message) =>
        /^(Failed to load resource|WebSocket)|^\[DOM\]/.test(message.text()) || problems.push(message.text()),
    );
    context.on('weberror', (error) => problems.push(error.error().stack));
    context.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
    await context.addInitScript(countOpenRequests);
    await use(context);
    expect(problems).toEqual([]);
  },
});
