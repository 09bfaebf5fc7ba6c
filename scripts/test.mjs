import { ensureBrowser } from './browser.mjs';
import { ensureBuilt, ensureInstalled, runTool } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
const browser = await ensureBrowser();
runTool('vitest/vitest.mjs', ['run']);
runTool('@playwright/test/cli.js', ['test'], { env: { ...process.env, CHROMIUM_PATH: browser } });
