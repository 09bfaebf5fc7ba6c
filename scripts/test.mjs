import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBrowser } from './browser.mjs';
import { ensureBuilt, ensureInstalled, runTool } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
const CHROMIUM_PATH = await ensureBrowser();
// Both test runners copy their databases from this folder. The first runner creates the database in it.
const TEST_TEMPLATE = mkdtempSync(join(tmpdir(), 'nmvs-test-'));
process.on('exit', () => rmSync(TEST_TEMPLATE, { recursive: true, force: true }));
const env = { ...process.env, CHROMIUM_PATH, TEST_TEMPLATE };
runTool('vitest/vitest.mjs', ['run'], { env });
runTool('@playwright/test/cli.js', ['test'], { env: { ...env, QUICK_BROWSER_TESTS: '1' } });
