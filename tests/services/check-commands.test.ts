import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XmlDocument } from 'libxml2-wasm';
import { expect, test } from 'vitest';
import { startBaseline } from '../support/baseline.ts';
import { doAnswers, doLabels } from '../support/faulty-till.ts';
import { pipelineFolder } from '../support/pipeline-job.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const PRACTICE = ['practice', '--for', 'pharmacy', '--out', 'plan.json'];
const refused = (message) => ({ code: 1, stdout: '', stderr: expect.stringMatching(message) });

test('practice takes the names of checks as people type them', async () => {
  const { command, folder, readJson } = await pipelineFolder(portal);
  expect(await command(...PRACTICE, '--checks', 'answers,lables')).toEqual(refused(/no check "lables".*labels/));
  expect(readdirSync(folder)).not.toContain('plan.json');
  const { code, stderr } = await command(...PRACTICE, '--checks', ' Credentials ,', 'ANSWERS,answers');
  expect([code, stderr]).toEqual([0, expect.stringContaining('the CREDENTIALS check is not started')]);
  expect(Object.keys(readJson('plan.json').checks)).toEqual(['ANSWERS', 'CREDENTIALS']);
});

test('report explains a wrong file, and check counts only the required checks', async () => {
  const { supplier, command, folder } = await pipelineFolder(portal);
  const run = await startBaseline(supplier);
  await run.play();
  await doLabels(supplier.soap, (await run.download()).checks.LABELS, 'knows a single field order');
  const verifyPacks = async (fault) => doAnswers(supplier.soap, (await run.download()).checks.ANSWERS, fault);
  function report(content) {
    writeFileSync(join(folder, 'my reports.json'), content);
    return command('report', run.id, 'my reports.json');
  }
  async function check() {
    const result = await command('check', run.id, '--junit', 'junit.xml');
    const junit = XmlDocument.fromBuffer(readFileSync(join(folder, 'junit.xml')));
    const suitesWith = (name) => junit.find(`//testsuite[.//${name}]/@name`).map(({ content }) => content);
    return { ...result, failed: suitesWith('failure'), skipped: suitesWith('skipped') };
  }
  const skipped = ['LABELS', 'RECOVERY', 'CREDENTIALS'];

  const wrong = await verifyPacks('takes an unknown code for success');
  expect(await command('report', run.id, 'missing.json')).toEqual(refused(/^missing.json could not be read/));
  expect(await report('{')).toEqual(refused(/is not JSON/));
  expect(await report('null')).toEqual(refused(/has no reports/));
  expect(await report(JSON.stringify(wrong.with(3, { ...wrong[3], shown: 'fine' })))).toEqual(refused(/3\.shown/));
  expect(await check()).toMatchObject({ code: 1, failed: ['ANSWERS'], skipped });

  expect((await report(`\ufeff${JSON.stringify({ reports: wrong })}\r\n`)).code).toBe(0);
  expect(await report(JSON.stringify(wrong))).toEqual(refused(/409/));
  const why = /ANSWERS A\d+ FAILED +The answer was NMVS_T.*It showed OK.*\nFAILED: 22 of 22 steps passed. 0 of 1 req/s;
  expect(await check()).toMatchObject({ code: 1, stdout: expect.stringMatching(why), failed: ['ANSWERS'] });

  await supplier.post('/baseline/package/renew-case', { packageId: run.id, testCase: 'ANSWERS' });
  expect((await report(Buffer.from(`\ufeff${JSON.stringify(await verifyPacks())}`, 'utf16le'))).code).toBe(0);
  expect(await check()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('FAILED'), failed: [], skipped });
});

test('promote makes a passed run the baseline, and replaces another run only when asked', async () => {
  const { supplier, command } = await pipelineFolder(portal);
  const { form, status } = await startBaseline(supplier);
  const run = await startBaseline(supplier, { ...form, practice: true });
  expect(await command('promote', run.id, '--replace')).toEqual(refused(/409/));
  await run.play();
  expect(await command('promote', run.id)).toEqual(refused(/To replace it, add --replace/));
  expect(await command('promote', run.id, '--replace')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Till ${form.productVersion} in BE.\nThe required check ANSWERS has not passed.`),
  });
  expect((await status()).baselineTestPackage.id).toBe(run.id);
});
