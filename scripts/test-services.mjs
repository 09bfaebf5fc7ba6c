import { ensureBuilt, ensureInstalled, runTool } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
const vitestArguments = process.argv.slice(2);
runTool('vitest/vitest.mjs', ['run', '--mode', 'services', ...vitestArguments]);
// Arguments select some of Vitest's tests, so the full browser run is left out when there are any.
if (vitestArguments.length === 0) runTool('@playwright/test/cli.js', ['test']);
