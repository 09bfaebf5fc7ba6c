import { execFile } from 'node:child_process';
import { readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { runCli, startProcess, TESTING } from '../support/cli.ts';
import { expectMainJob } from '../support/expect-main-job.ts';
import { doMainJob } from '../support/main-job.ts';
import { portalClient } from '../support/portal-client.ts';
import { emptyFolder } from '../support/storage.ts';

const ROOT = join(import.meta.dirname, '../..');
// npm sets variables for the scripts that it runs. They would point the inner npm at this checkout, so they are removed.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|NODE_ENV$)/.test(name)),
);
const npm = async (cwd, ...args) => (await promisify(execFile)('npm', args, { cwd, env })).stdout;

async function packed(folder) {
  return join(folder, (await npm(ROOT, 'pack', '--pack-destination', folder)).trim().split('\n').at(-1));
}

test.for([
  { source: 'npm pack', spec: packed },
  { source: 'a git URL', spec: async () => `git+${pathToFileURL(ROOT).href}` },
])(
  'installed from $source, it does the main job, and holds only what it needs',
  { timeout: 900_000 },
  async ({ spec }, { onTestFinished }) => {
    const folder = emptyFolder().DATA_DIR;
    writeFileSync(join(folder, 'package.json'), '{}');
    await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', await spec(folder));

    const installed = join(folder, 'node_modules/nmvs-portal');
    expect(
      readdirSync(installed)
        .filter((name) => name !== 'node_modules')
        .sort(),
    ).toEqual(['CHANGELOG.md', 'README.md', 'content', 'dist', 'docs', 'migrations', 'package.json']);
    const files = ['dist', 'migrations'].flatMap((part) => readdirSync(join(installed, part), { recursive: true }));
    expect(files.filter((name) => /\.test\.|\.map$|\.tsx?$|^\.built$/.test(name))).toEqual([]);
    expect(readdirSync(join(folder, 'node_modules')).filter((name) => /^(react|vite|typescript)$/.test(name))).toEqual(
      [],
    );

    const main = realpathSync(join(folder, 'node_modules/.bin/nmvs-portal'));
    const running = await startProcess('demo', { ...emptyFolder(), ...TESTING }, { main });
    onTestFinished(() => running.stop());
    const portal = portalClient(running.url, running.demo);
    const facts = await doMainJob(portal);
    await expectMainJob(portal, facts);
    expect((await portal.guest.get(`/certificates/${facts.certificateId}/pdf`)).toString('latin1', 0, 5)).toBe('%PDF-');
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(`${running.url}/login`)).text());
    expect((await fetch(running.url + script)).headers.get('content-type')).toContain('javascript');
    for (const name of ['nmvs-portal.mjs', 'play-plan.mjs', 'github-actions.yml', 'gitlab-ci.yml'])
      expect((await portal.call('GET', `/pipeline-tools/${name}`)).status, name).toBe(200);

    // A backup reads the migrations' snapshots, so the package must hold them.
    await running.stop();
    const backup = join(folder, 'monday.backup');
    expect((await runCli(['backup', backup], running.env, { main })).code).toBe(0);
    expect((await runCli(['restore', '--check', backup], running.env, { main })).output).toContain('is complete');
  },
);
