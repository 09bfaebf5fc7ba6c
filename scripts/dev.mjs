// Runs the demo from source. Vite serves the pages on PORT,
// and forwards API calls to a server that restarts on changes.
import { spawn } from 'node:child_process';
import { buildPipelineTools, ensureInstalled, root } from './ensure.mjs';

ensureInstalled();
buildPipelineTools();
const { createServer } = await import('vite');
const port = Number(process.env.PORT ?? 3000);
const api = { target: `http://127.0.0.1:${port + 1}`, ws: true };
const pages = await createServer({
  configFile: `${root}/vite.config.ts`,
  clearScreen: false,
  // The pages' own api/ folder has the same prefix, so its modules are not forwarded.
  server: {
    host: '127.0.0.1',
    port,
    strictPort: true,
    proxy: { '^/api/(?!.*\\.tsx?(\\?|$))': api, '/.well-known': api },
  },
});
await pages.listen();

const server = spawn(
  process.execPath,
  ['--watch-preserve-output', '--watch', '--import', './scripts/register-tsx.mjs', 'src/cli/main.ts', 'demo'],
  {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, PORT: String(port + 1), PUBLIC_URL: `http://127.0.0.1:${port}` },
  },
);
server.on('exit', () => pages.close());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
