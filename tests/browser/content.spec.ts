import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { PDF } from '../support/baseline.ts';
import { expect, startDemo, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY, fullRunStep } from './quick-run.ts';
import { field, fill, follow, heading, openAs, press } from './steps.ts';

test('a news item and a document published in the console appear on a supplier’s open page', async ({
  page,
  context,
  portal,
}) => {
  const supplier = await portal.supplier({ activateNewsletter: true });
  const home = await context.newPage();
  await openAs(home, supplier, '/portal');
  await expect
    .poll(() =>
      home
        .locator('video')
        .evaluate((video) => [video.duration > 20, video.paused, video.textTracks[0].cues?.length > 3]),
    )
    .toEqual([true, true, true]);

  // A background tab draws only one frame per second, and each click waits for several frames.
  await page.bringToFront();
  await openAs(page, portal.demo.admin, '/console/news');
  await press(page, 'Write a news item');
  await fill(page, { Title: 'Ports change', Text: 'Read **this** <b>now</b>' });
  await page.getByRole('radio', { name: 'High' }).check();
  await field(page, 'Published').check();
  await page.getByRole('tab', { name: 'Preview' }).click();
  await expect(page.getByRole('dialog').locator('strong')).toHaveText('this');
  await inspect(page, 'news editor');
  await press(page, 'Save');
  await expect(home.getByRole('region', { name: 'Latest news' }).getByRole('listitem').first()).toContainText(
    /Ports change.*Important.*Read this <b>now<\/b>/,
  );
  await press(page.getByRole('row', { name: /Ports change/ }), 'Send as newsletter');
  await press(page.getByRole('dialog'), 'Send as newsletter');

  await follow(page, 'Documents');
  await press(page, 'Upload a document');
  await field(page, 'File').setInputFiles({ name: 'notes.pdf', mimeType: 'application/pdf', buffer: PDF });
  await field(page, 'Name').fill('Release notes');
  await field(page, 'Type').selectOption('Other');
  await press(page, 'Save');
  const [download] = await Promise.all([home.waitForEvent('download'), follow(home, 'Download Release notes (PDF)')]);
  expect(readFileSync(await download.path())).toEqual(PDF);

  await fullRunStep('the document is replaced and retired', async () => {
    await press(page, 'Edit Release notes');
    await field(page, 'File').setInputFiles({
      name: 'notes.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('Second edition'),
    });
    await press(page, 'Save');
    await follow(home, 'Documentation');
    await home.getByRole('button', { name: /^Other/ }).click();
    await expect(home.getByRole('link', { name: 'Download Release notes (TXT)' })).toBeVisible();
    await press(page.getByRole('row', { name: /Release notes/ }), 'Retire');
    await expect(home.getByText('Release notes')).toHaveCount(0);
    await field(home, 'Release').selectOption('Past releases');
    await expect(home.getByText('No data available')).toBeVisible();
  });

  await home.bringToFront();
  await home.goto((await portal.mail(supplier.email, /Ports change/)).text.match(/^http.*unsubscribe.*$/m)[0]);
  await press(home, 'Unsubscribe');
  await expect(home.getByText('You are unsubscribed')).toBeVisible();
});

test('a log row links to its explanation and to support, and staff answer the request', async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  await supplier.soap.send('G120', (await supplier.createSet()).of('STOLEN')[0]);
  await openAs(page, supplier, '/portal/testing');
  await follow(page, 'NMVS_NC_PCK_22');
  await expect(page.getByRole('heading', { name: 'NMVS_NC_PCK_22: the pack is already inactive' })).toBeVisible();
  await page.goBack();
  await follow(page, 'Show details');
  await follow(page, 'Ask support about this call');
  await expect(page.getByText('Attached: G120 Dispense')).toBeVisible();
  await field(page, 'Priority').selectOption('Low');
  await field(page, 'Description').fill('Why is this <i>refused</i>?');
  await press(page, 'Send message');
  const reference = await page.getByRole('status').locator('code').innerText();

  await openAs(page, portal.demo.admin, '/console/support');
  await follow(page, reference);
  await expect(page.getByRole('main')).toContainText(/Why is this <i>refused<\/i>\?.*G120Request/s);
  await inspect(page, 'support request');
  await field(page, 'Your answer').fill('That pack is stolen.');
  await field(page, 'Close the request').check();
  await press(page, 'Send');
  expect((await portal.mail(supplier.email, /An answer/)).text).toContain('That pack is stolen.');

  await fullRunStep('a guest sees the announcement, and writes to support', async () => {
    await follow(page, 'Settings');
    await field(page, 'Show the announcement').check();
    await field(page, 'Announcement').fill('We know of the outage.');
    await press(page, 'Save announcement');
    await expect(page.getByText('Saved.')).toBeVisible();
    await page.evaluate(() => localStorage.clear());
    await page.setViewportSize({ width: 360, height: 640 });
    await page.goto('/login');
    const contact = page.getByRole('region', { name: 'Leave Us a Message' });
    await contact.scrollIntoViewIfNeeded();
    await expect(contact).toContainText('We know of the outage.');
    await fill(contact, {
      'First name': 'Ada',
      'Last name': 'Guest',
      'Your e-mail address': 'ada@guest.example',
      Application: 'Till',
      Description: 'May I register?',
    });
    for (const [label, choice] of Object.entries({
      Country: 'Norway',
      Reason: 'Other',
      Environment: 'Sandbox',
      Priority: 'Low',
    }))
      await field(contact, label).selectOption(choice);
    await page.route('**/contact/no_auth', (route) => route.fulfill({ status: 504 }), { times: 1 });
    await press(page, 'Send message');
    await expect(contact).toContainText(/Support Request Submission Failed.*Reason: Service Unavailable/);
    await press(page, 'Send message');
    await expect(contact.getByText('Your message has been submitted to our Support Team.')).toBeInViewport();
  });
});

test('first steps are marked as done; the FAQ shows five questions per page and has a search; tutorials show the reader’s own values', async ({
  page,
  portal,
}) => {
  const supplier = await portal.connectedSupplier();
  await openAs(page, supplier, '/portal');
  const done = page.getByRole('heading', { name: /\(done\)$/ });
  await expect(done).toHaveCount(2);
  await supplier.soap.ping();
  const [pack] = (await supplier.createSet()).active;
  await supplier.soap.send('G110', pack);
  await expect(done).toHaveCount(5);

  await follow(page, 'FAQ');
  const questions = page.getByRole('list', { name: 'Questions' }).getByRole('heading');
  await expect(questions).toHaveCount(5);
  await field(page, 'Search').fill('caps lock');
  await follow(page, 'Upper and lower case are swapped: is it Caps Lock?');
  await follow(page, 'Back to questions');
  await expect(field(page, 'Search')).toHaveValue('caps lock');

  await follow(page, 'Tutorials');
  await follow(page, '6. Verifying a single pack');
  for (const own of [supplier.soap.settings.userId, supplier.soap.settings.url, pack.serialNumber]) {
    await expect(page.getByRole('figure', { name: 'Command' })).toContainText(own);
  }
});

test('maintenance is announced and replaces the portal’s pages', async ({ page, portal }) => {
  const admin = await portal.staff();
  const set = (settings) => admin.put('/console/notices/maintenance', { enabled: false, ...settings });
  await openAs(page, portal.demo.supplier, '/portal/faq');
  try {
    await set({ startsAt: '2099-01-02T12:00:00Z', endsAt: '2099-01-02T13:00:00Z' });
    await expect(page.getByText(/^Maintenance is scheduled from 0\d\.01\.2099/)).toBeVisible();
    await set({ enabled: true, message: 'A new database.' });
    await expect(heading(page)).toHaveText('We will be back soon');
    await inspect(page, 'maintenance');

    await fullRunStep('registration is closed too, but certificates and the console stay available', async () => {
      for (const [path, title] of [
        ['/register', 'We will be back soon'],
        ['/certified', 'Certified software'],
        ['/console', 'Sign in to the console'],
      ]) {
        await Promise.all([page.goto(path), path !== '/console' && page.waitForResponse(/maintenance$/)]);
        await expect(heading(page)).toHaveText(title);
      }
    });
  } finally {
    await set({});
  }
});

test(
  'a page sends telemetry, and also errors if SENTRY_DSN is set; the reports contain no tokens or page text',
  FULL_RUN_ONLY,
  async ({ page }) => {
    const reports = [];
    const sentry = createServer(async (request, response) => {
      reports.push(await text(request));
      response.writeHead(200, { 'access-control-allow-origin': '*' }).end('{}');
    }).listen(0, '127.0.0.1');
    await once(sentry, 'listening');
    const demo = await startDemo({ SENTRY_DSN: `http://key@127.0.0.1:${sentry.address().port}/1` });
    try {
      // Sentry records one visit in ten from the start. This stored session makes it record this visit.
      await page.addInitScript(() => {
        const session = {
          id: 'a'.repeat(32),
          started: Date.now(),
          lastActivity: Date.now(),
          segmentId: 0,
          sampled: 'session',
        };
        sessionStorage.sentryReplaySession ??= JSON.stringify(session);
      });
      const frames = [];
      page.on('websocket', (socket) =>
        socket
          .on('framesent', ({ payload }) => frames.push(payload))
          .on('framereceived', ({ payload }) => frames.push(payload)),
      );
      await page.goto(`${demo.url}/gdpr?search=a-private-word`);
      await expect(page.getByRole('heading', { name: 'Error reports and session replay' })).toBeVisible();
      await expect.poll(() => reports.join()).toContain('"type":"replay_recording"');
      await follow(page, 'Sign in');
      await fill(page, { 'E-mail address': demo.demo.supplier.email, Password: demo.demo.supplier.password });
      await press(page, 'Sign in');
      await follow(page, 'Documentation');
      await expect.poll(() => frames.join()).toMatch(/"sws_login".*"type":"ack"/);
      await page.route('**/api/faq/categories', (route) => route.fulfill({ json: { not: 'a list' } }));
      await follow(page, 'FAQ');
      for (const kind of ['event', 'transaction', 'replay_recording'])
        await expect.poll(() => reports.join()).toContain(`"type":"${kind}"`);
      const { token, downloadToken } = await page.evaluate(() => JSON.parse(localStorage.swsuser));
      for (const secret of [
        token,
        downloadToken,
        ...Object.values(demo.demo.supplier),
        'Getting started',
        'a-private-word',
      ])
        expect(reports.join()).not.toContain(secret);
    } finally {
      await page.close();
      await demo.running.stop();
      sentry.close();
    }
  },
);
