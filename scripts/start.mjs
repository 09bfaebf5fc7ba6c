import { ensureBuilt, ensureInstalled } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
// The command runs in this process, so signals and the exit code do not need to be forwarded.
await import('../dist/cli/main.js');
