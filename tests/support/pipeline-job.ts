import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from './cli.ts';

/** Runs a program with only the given variables and this Node, and keeps its two outputs apart. */
export function startProgram(cwd, env, program, ...args) {
  let child;
  const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
  const ended = new Promise((resolve) => {
    child = execFile(program, args, { cwd, env: { PATH, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
  return { child, ended };
}

/** A new company with an API token, and a folder that holds only the tools that the portal offers. */
export async function pipelineFolder(portal) {
  const supplier = await portal.connectedSupplier();
  const { token } = await supplier.post('/user/api-tokens', { name: 'Nightly' });
  const folder = tempFolder(portal.env.DATA_DIR);
  for (const name of ['nmvs-portal.mjs', 'play-plan.mjs'])
    writeFileSync(join(folder, name), await portal.guest.get(`/pipeline-tools/${name}`));
  const start = (...args) => startProgram(folder, { NMVS_PORTAL_TOKEN: token }, process.execPath, ...args);
  return {
    supplier,
    api: portal.as(token),
    folder,
    start,
    node: (...args) => start(...args).ended,
    command: (...args) => start('nmvs-portal.mjs', ...args, '--url', portal.url).ended,
    readJson: (name) => JSON.parse(readFileSync(join(folder, name), 'utf8')),
    furtherUsers: async () => (await supplier.get('/sandbox/users')).slice(1),
  };
}
