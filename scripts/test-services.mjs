import { ensureBuilt, ensureInstalled, runTool } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
runTool('vitest/vitest.mjs', ['run', '--mode', 'services', ...process.argv.slice(2)]);
