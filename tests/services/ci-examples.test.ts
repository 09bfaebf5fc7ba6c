import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { tempFolder } from '../support/cli.ts';
import { startProgram } from '../support/pipeline-job.ts';
import { examplesIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const newFolder = () => tempFolder(portal.env.DATA_DIR);
const bash = (cwd, env, script) => startProgram(cwd, env, 'bash', '--norc', '-eo', 'pipefail', '-c', script).ended;

/** Runs the steps by GitHub's rules. Of the actions, only the upload matters here. */
async function runOnGithub({ env: shared, jobs }, workspace, token) {
  const RUNNER_TEMP = newFolder();
  const GITHUB_ENV = join(RUNNER_TEMP, 'variables');
  writeFileSync(GITHUB_ENV, '');
  const context = { 'secrets.NMVS_PORTAL_TOKEN': token, 'runner.temp': RUNNER_TEMP };
  const expressionIn = (text) => /^\$\{\{ (.+) \}\}$/.exec(text)[1];
  const holds = new Set(['always()', '!cancelled()']);
  const result = { passed: true, artifacts: [], folders: [workspace, RUNNER_TEMP] };
  for (const step of jobs.practice.steps) {
    const conditions = step.if && expressionIn(step.if).split(' && ');
    if (!(conditions ? conditions.every((condition) => holds.has(condition)) : result.passed)) continue;
    if (step.uses?.startsWith('actions/upload-artifact@')) result.artifacts.push(step.with.path);
    if (!step.run) continue;
    const variables = [
      ...Object.entries(step.env ?? {}).map(([name, value]) => [name, context[expressionIn(value)]]),
      ...[...readFileSync(GITHUB_ENV, 'utf8').matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)),
    ];
    const cwd = step['working-directory'] ? context[expressionIn(step['working-directory'])] : workspace;
    const { code } = await bash(
      cwd,
      { ...shared, RUNNER_TEMP, GITHUB_ENV, ...Object.fromEntries(variables) },
      step.run,
    );
    if (code === 0) holds.add(`steps.${step.id}.outcome == 'success'`);
    else result.passed = false;
  }
  return result;
}

async function runOnGitlab({ 'nmvs-practice': job }, workspace, token) {
  const env = { ...job.variables, NMVS_PORTAL_TOKEN: token };
  const passed = (await bash(workspace, env, job.script.join('\n'))).code === 0;
  await bash(workspace, env, job.after_script.join('\n'));
  const { when, paths, reports } = job.artifacts;
  const artifacts = passed || when === 'always' ? [...new Set([...paths, reports.junit])] : [];
  return { passed, artifacts, folders: [workspace] };
}

async function company() {
  const supplier = await portal.connectedSupplier();
  return { supplier, token: (await supplier.post('/user/api-tokens', { name: 'Nightly' })).token };
}

const RUNNERS = { 'github-actions.yml': runOnGithub, 'gitlab-ci.yml': runOnGitlab };
const SOFTWARE = [
  { does: 'works', replacement: '$&', passed: true, failures: 0 },
  { does: 'sends nothing', replacement: 'node --version', passed: false, failures: 45 },
  { does: 'fails after its last call', replacement: '$& && false', passed: false, failures: 0 },
];

test.for(Object.keys(RUNNERS).flatMap((name) => SOFTWARE.map((software) => ({ name, ...software }))))(
  '$name keeps the report, and leaves no user or key, if the software $does',
  async ({ name, replacement, passed, failures }) => {
    const { supplier, token } = await company();
    const example = (await portal.guest.get(`/pipeline-tools/${name}`)).toString();
    // RECOVERY takes real seconds. The tutorial's test below runs it.
    const changed = example.replace('recovery,', '').replace(/node \S+play-plan\.mjs"?( \S+){4}/, replacement);
    const workspace = newFolder();
    const { folders, ...result } = await RUNNERS[name](parse(changed), workspace, token);
    expect(result).toEqual({ passed, artifacts: ['nmvs-report.xml'] });
    expect(readFileSync(join(workspace, 'nmvs-report.xml'), 'utf8')).toContain(`tests="45" failures="${failures}"`);
    expect(await supplier.get('/sandbox/users')).toHaveLength(1);
    const left = folders.flatMap((folder) => readdirSync(folder, { recursive: true }));
    expect(left.filter((file) => /user|\.pem$|\.p12$/.test(file))).toEqual([]);
  },
);

test('the commands of the pipeline tutorial work in their order, and print what it promises', async () => {
  const { supplier, token } = await company();
  const chapters = await supplier.get('/tutorials');
  // The panel with the tools links to this chapter by its number.
  const { title, markdown } = chapters[10];
  expect(title).toBe('Test in a pipeline');
  const examples = examplesIn(markdown.replace('YOUR-TOKEN', token)).filter(({ lang }) => lang === 'bash');
  const folder = newFolder();
  const { code, stdout, stderr } = await bash(folder, {}, examples.map(({ text }) => text).join('\n'));
  expect([code, stderr]).toEqual([0, '']);
  for (const promised of examples.flatMap((example) => example.promised)) expect(stdout).toContain(promised);
  expect(existsSync(join(folder, 'packs.json'))).toBe(true);
  expect([(await supplier.get('/sandbox/users')).length, await supplier.get('/std-test-package/4user')]).toEqual([
    1,
    [],
  ]);
});
