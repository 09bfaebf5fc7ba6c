// Installs and builds what is missing or out of date. It runs before any package is installed, so it uses only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`${command} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs an installed package's command without a shell, so it works the same on every system. */
export function runTool(script, args, options) {
  run(process.execPath, [join(root, 'node_modules', script), ...args], options);
}

function digestOf(paths) {
  const hash = createHash('sha256');
  const add = (path) => {
    if (statSync(join(root, path)).isFile()) hash.update(path).update(readFileSync(join(root, path)));
    else for (const name of readdirSync(join(root, path)).sort()) add(join(path, name));
  };
  for (const path of paths) add(path);
  return hash.digest('hex');
}

function whenStale(stampFile, inputs, work) {
  const stamp = join(root, stampFile);
  const digest = digestOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  work();
  writeFileSync(stamp, digest);
}

function installIn(folder) {
  whenStale(join(folder, 'node_modules/.installed'), [join(folder, 'package-lock.json')], () => {
    console.error('Installing packages…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
      cwd: join(root, folder),
      shell: process.platform === 'win32',
      // Standard output is reserved for the command itself, because a pipeline reads an id from it.
      stdio: ['inherit', process.stderr, 'inherit'],
    });
  });
}

export function ensureInstalled() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Node 20.19 or later is needed; this is ${process.versions.node}.`);
    process.exit(1);
  }
  installIn('.');
}

export function ensureBenchInstalled() {
  installIn('bench');
}

export function buildPipelineTools() {
  run(process.execPath, ['scripts/build-pipeline-tools.mjs']);
}

export function ensureBuilt() {
  whenStale(
    'dist/.built',
    ['src', 'examples', 'scripts', 'package-lock.json', 'tsconfig.json', 'tsconfig.base.json', 'vite.config.ts'],
    () => {
      console.error('Building…');
      rmSync(join(root, 'dist'), { recursive: true, force: true });
      runTool('typescript/bin/tsc', ['--noCheck']);
      runTool('vite/bin/vite.js', ['build', '--logLevel', 'error'], {
        env: { ...process.env, NODE_ENV: 'production' },
      });
      buildPipelineTools();
    },
  );
}
