import { ensureBenchInstalled, ensureBuilt, ensureInstalled, run } from './ensure.mjs';

ensureInstalled();
ensureBenchInstalled();
ensureBuilt();
run(process.execPath, [
  '--import',
  new URL('register-tsx.mjs', import.meta.url).href,
  'bench/main.ts',
  ...process.argv.slice(2),
]);
