import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from './ensure.mjs';

// The headless shell comes first: it creates no window, which saves a second or more in each test.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const USUAL_PATHS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
];

async function findBrowser() {
  const { chromium } = await import('@playwright/test');
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [process.env.CHROMIUM_PATH, ...onPath, ...USUAL_PATHS, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

function attempt(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { cwd: root, stdio: 'inherit', env }).status === 0;
}

/** Returns the path of Chromium or Chrome. If neither is installed, it installs Chromium. */
export async function ensureBrowser() {
  if (!(await findBrowser())) {
    console.log('No Chromium or Chrome was found. Installing Chromium…');
    const downloaded = attempt(process.execPath, [
      'node_modules/@playwright/test/cli.js',
      'install',
      '--no-shell',
      'chromium',
    ]);
    if (!downloaded && process.getuid?.() === 0 && attempt('apt-get', ['update', '-qq'])) {
      attempt('apt-get', ['install', '-y', '-qq', 'chromium-headless-shell']);
    }
  }
  const browser = await findBrowser();
  if (browser) return browser;
  console.error('The browser tests need Chromium or Chrome. Install one with: sudo apt-get install chromium');
  process.exit(1);
}
