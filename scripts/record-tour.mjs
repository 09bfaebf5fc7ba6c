// Records the home page's video and the README's screenshot from a new demo. Needs ffmpeg.
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { startProcess, tempFolder } from '../tests/support/cli.ts';
import { portalClient } from '../tests/support/portal-client.ts';
import { demoSoapClient } from '../tests/support/soap-client.ts';
import { ensureBrowser } from './browser.mjs';
import { ensureBuilt, root } from './ensure.mjs';

const FRAMES_A_SECOND = 4;

ensureBuilt();
const folder = tempFolder();
const running = await startProcess('demo', { DATA_DIR: folder });
const browser = await chromium.launch({ executablePath: await ensureBrowser() });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, baseURL: running.url });
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const follow = (name) => page.getByRole('link', { name, exact: true }).first().click();
const scrollTo = (name) =>
  page.getByRole('heading', { name }).evaluate((heading) => window.scrollTo(0, heading.offsetTop - 50));

let frames = 0;
const cues = [];

/** Frames are counted and not timed, so the video is the same on a slow machine. Each step is shown equally long. */
async function scene(caption, seconds, ...steps) {
  const start = frames;
  for (const step of steps) {
    await step();
    await sleep(900);
    const picture = await page.screenshot();
    for (let copies = 0; copies < (seconds * FRAMES_A_SECOND) / steps.length; copies += 1)
      writeFileSync(join(folder, `${frames++}.png`), picture);
  }
  const stamp = (frame) => new Date((1000 * frame) / FRAMES_A_SECOND).toISOString().slice(11, 23);
  cues.push(`${stamp(start)} --> ${stamp(frames)}\n${caption}\n`);
}

try {
  const portal = portalClient(running.url, running.demo);
  const supplier = await portal.signIn(running.demo.supplier);
  const soap = demoSoapClient(running.demo);
  const set = await supplier.createSet({ testCaseName: 'First tests', productName: 'Sample Till' });
  const send = (code, pack) => () =>
    soap.send(code, pack, { clientTrxId: `till-${1000 + frames}`, software: 'Sample Till' });
  await page.goto('/demo');
  await press('Sign in as supplier');
  await follow('Test & Fix');

  await scene('Test & Fix gives you a pack for every scenario.', 4, () =>
    page.getByRole('tab', { name: 'Packs', exact: true }).click(),
  );
  await scene('Scan a pack from the screen, or copy a prepared request.', 4, () => follow(set.active[0].serialNumber));
  await page.goto('/portal/testing');
  await scene(
    'Each call from your software appears in the log immediately.',
    6,
    send('G110', set.active[0]),
    send('G120', set.active[0]),
    send('G120', set.active[0]),
    send('G110', { ...set.active[1], serialNumber: set.active[1].serialNumber.toUpperCase() }),
  );
  mkdirSync(join(root, 'docs/images'), { recursive: true });
  await scene('Open a call to see why it was refused.', 4, () => follow('Show details'));
  await page.screenshot({ path: join(root, 'docs/images/diagnosis.png') });
  await supplier.post('/user/team/invitations', { email: 'developer@sample.example', role: 'DEVELOPER' });
  await scene('Invite your colleagues as owners, developers or viewers.', 4, () => page.goto('/portal/team'));

  const { id } = await supplier.post('/baseline/package/create', {
    testCaseName: 'Baseline',
    productName: 'Sample Till',
    productVersion: '1.0',
    endCustomers: ['PHARMACY'],
  });
  const plan = await supplier.get(`/baseline/package/download/${id}`, undefined, { format: 'json' });
  const runExample = (steps, only) => () => {
    writeFileSync(join(folder, 'plan.json'), JSON.stringify({ ...plan, steps }));
    return promisify(execFile)(process.execPath, [
      join(root, 'examples/play-plan.mjs'),
      join(folder, 'plan.json'),
      join(folder, 'demo.json'),
      '--only',
      only,
    ]);
  };
  const play = (from, to) => runExample(plan.steps.slice(from, to), 'cases');
  await page.goto('/portal/baseline-testing');
  await page.getByRole('list', { name: 'Test cases and their steps' }).waitFor();
  await scene(
    'The baseline test is graded automatically from the log.',
    6,
    () => scrollTo(/^4\./),
    play(0, 9),
    play(9, 16),
    play(16),
  );
  await runExample([], 'answers,labels,recovery,credentials')();
  await scene('Four checks show that your software is safe at the counter.', 4, () =>
    page
      .getByRole('heading', { level: 4 })
      .first()
      .evaluate((heading) => window.scrollBy(0, heading.getBoundingClientRect().top - 190)),
  );
  await follow('or fill out online protocol instead');
  await scene('The test protocol is filled in for you.', 4, () => press('5. Results'));

  const [{ id: statusId }] = await supplier.get('/baseline/status/4user');
  const { protocol } = await supplier.get('/baseline/protocol/draft', { id: statusId });
  await supplier.post('/baseline/protocol/create', {
    ...protocol,
    statusId,
    testInfo: { ...protocol.testInfo, plannedMarketIntroduction: 'Next month' },
    contact: { ...protocol.contact, role: 'Tester' },
  });
  await (await portal.staff('reviewer')).post(`/console/baselines/${statusId}/decision`, { status: 'CERTIFIED' });
  const { certificateId } = await supplier.get('/baseline/status/one', { id: statusId });
  await scene('After a reviewer approves the test, you get a signed certificate.', 4, () =>
    page.goto(`/certificates/${certificateId}`),
  );

  const tour = join(root, 'content/tour');
  mkdirSync(tour, { recursive: true });
  writeFileSync(join(tour, 'tour.vtt'), ['WEBVTT\n', ...cues].join('\n'));
  await promisify(execFile)('ffmpeg', [
    '-y',
    '-loglevel',
    'error',
    '-framerate',
    String(FRAMES_A_SECOND),
    '-i',
    join(folder, '%d.png'),
    '-c:v',
    'libvpx-vp9',
    '-crf',
    '36',
    '-b:v',
    '0',
    '-cpu-used',
    '4',
    '-pix_fmt',
    'yuv420p',
    join(tour, 'tour.webm'),
  ]);
} finally {
  await browser.close();
  await running.stop();
  rmSync(folder, { recursive: true, force: true });
}
