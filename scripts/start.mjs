import { ensureBuilt, ensureInstalled } from './ensure.mjs';

ensureInstalled();
ensureBuilt();
// In this process, so that signals and the exit code need no passing on.
await import('../dist/cli/main.js');
