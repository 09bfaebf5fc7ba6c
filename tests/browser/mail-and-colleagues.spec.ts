// The console says what happened to a mail, and a colleague's change never costs typed text.
import { TESTING } from '../support/cli.ts';
import { contactForm, product } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { test as base, expect, startDemo } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs, press } from './steps.ts';

let smtp;
const test = base.extend({
  portal: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      smtp = await startSmtpServer(await freePort());
      const portal = await startDemo({ ...TESTING, SMTP_URL: smtp.url });
      await use(portal);
      await portal.running.stop();
      await smtp.close();
    },
    { scope: 'worker' },
  ],
});

async function ask(portal, changes) {
  const { reference } = await portal.guest.post('/user/contact/no_auth', contactForm(changes));
  const [{ id }] = (await (await portal.staff()).get('/console/support', { search: reference })).docs;
  return `/console/support/${id}`;
}

test('a refused answer says so, and names a next step', FULL_RUN_ONLY, async ({ page, portal }) => {
  const path = await ask(portal, { email: 'nobody@guest.example', phone: '+32 2 555 01 02' });
  await openAs(page, portal.demo.admin, path);
  await field(page, 'Your answer').fill('Use the new port.');
  await field(page, 'Close the request').check();
  await press(page, 'Send');
  await expect(page.getByRole('alert')).toContainText(/Not mailed.*No such mailbox.*call \+32 2 555 01 02/);
  await expect(page.getByText('The request is closed.')).toHaveCount(0);
  await inspect(page, 'refused answer');
  await follow(page, 'Back to support');
  await expect(page.getByRole('row', { name: /Open.*Answer not mailed/ })).toBeVisible();
  await follow(page, 'Failed jobs');
  await expect(page.getByText('Support answer to nobody@guest.example')).toBeVisible();
  await inspect(page, 'failed mails');
});

test('a newsletter says to how many it goes, and whether it waits', FULL_RUN_ONLY, async ({ page, portal }) => {
  const news = { kind: 'NEWS', title: 'Ports change', content: 'Text', countries: ['ee'], isPublished: true };
  await (await portal.staff()).post('/console/articles', news);
  await openAs(page, portal.demo.admin, '/console/news');
  const [row, dialog] = [page.getByRole('row', { name: /Ports change/ }), page.getByRole('dialog')];
  await press(row, 'Send as newsletter');
  await expect(dialog).toContainText('There is nobody to mail it to');
  await inspect(page, 'newsletter to nobody');
  await page.keyboard.press('Escape');

  await portal.supplier({ activateNewsletter: true, software: [product('ee')] });
  await smtp.close();
  await press(row, 'Send as newsletter');
  await expect(dialog).toContainText('mailed to 1 subscriber');
  await press(dialog, 'Send as newsletter');
  await expect(row).toContainText('to 1 subscriber:1 waiting');
  smtp = await startSmtpServer(Number(new URL(smtp.url).port));
  await expect(row).toContainText('to 1 subscriber:1 mailed');
  await inspect(page, 'newsletter mailed');
});

test('an open news form survives a withdrawal and a deletion', FULL_RUN_ONLY, async ({ page, portal }) => {
  const admin = await portal.staff();
  const news = { kind: 'NEWS', title: 'Contested item', content: 'Old text', isPublished: true };
  const path = `/console/articles/${(await admin.post('/console/articles', news)).id}`;
  await openAs(page, portal.demo.admin, '/console/news?search=contested');
  await press(page, 'Edit Contested item');
  await field(page, 'Text').fill('My text');
  await admin.put(path, { ...news, title: 'Renamed', isPublished: false });
  await expect(page.getByText('No data available')).toBeVisible();
  await expect(page.getByText('Nothing matches your search.')).toBeVisible();
  await press(page, 'Save');
  await expect(page.getByRole('alert')).toContainText(/Not saved.*Published/);
  await inspect(page, 'news changed meanwhile');
  await press(page, 'Save');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await admin.get(path)).toMatchObject({ title: 'Renamed', content: 'My text', isPublished: false });

  await field(page, 'Search').fill('renamed');
  await press(page, 'Edit Renamed');
  await field(page, 'Text').fill('My second text');
  await admin.delete(path);
  await expect(page.getByText('This item was deleted after you opened it')).toBeVisible();
  await inspect(page, 'news deleted meanwhile');
  await press(page, 'Save as a new item');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const { docs } = await admin.get('/console/articles', { kind: 'NEWS', search: 'renamed' });
  expect(docs).toMatchObject([{ content: 'My second text' }]);
});

test('a half-written answer survives a colleague’s answer', FULL_RUN_ONLY, async ({ page, portal }) => {
  const [admin, path] = [await portal.staff(), await ask(portal)];
  await openAs(page, portal.demo.reviewer, path);
  await field(page, 'Your answer').fill('Mine');
  await admin.post(`${path}/answer`, { message: 'Theirs', close: true });
  await expect(page.getByText('Theirs')).toBeVisible();
  await press(page, 'Send');
  await expect(page.getByRole('alert')).toContainText('someone has just written in this request');
  await expect(field(page, 'Close the request')).toBeChecked();
  await inspect(page, 'answered meanwhile');
  await press(page, 'Send');
  await expect(page.getByText('Mailed', { exact: true })).toHaveCount(2);
  await expect(field(page, 'Your answer')).toHaveValue('');
  expect(await admin.get(path)).toMatchObject({
    status: 'CLOSED',
    replies: [{ message: 'Theirs' }, { message: 'Mine' }],
  });
});

test('on a phone, a sent message is confirmed on the screen', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  await supplier.soap.ping();
  const [{ nmvsTrxId }] = await supplier.log();
  await page.setViewportSize({ width: 360, height: 640 });
  await openAs(page, supplier, `/portal/contact?trx=${nmvsTrxId}`);
  const detach = page.getByRole('link', { name: 'Do not attach it' });
  await expect(detach).toBeVisible();
  await field(page, 'Priority').selectOption('Low');
  await field(page, 'Description').fill('Why?');
  await press(page, 'Send message');
  await expect(page.getByText('Your message has been submitted')).toBeInViewport({ ratio: 1 });
  await expect(detach).toHaveCount(0);
  await inspect(page, 'message sent');
  await press(page, 'Write another message');
  await expect(field(page, 'Description')).toHaveValue('');

  await page.goto('/portal/contact?trx=unknown');
  await expect(page.getByText('The call cannot be attached')).toBeVisible();
  await detach.click();
  await expect(detach).toHaveCount(0);
});
