import { runCli, SHORT_LIVED, startProcess } from '../support/cli.ts';
import { linkIn, PASSWORD } from '../support/portal-client.ts';
import { freePort } from '../support/ports.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { totp } from '../support/staff-sign-in.ts';
import { test as base, emptyFolder, expect } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fill, follow, fromAccountMenu, heading, press, signIn } from './steps.ts';

const EMAIL = 'root@operator.example';

// The test starts its own server, which takes longer.
base.describe.configure({ timeout: 360_000 });

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  served: async ({}, use) => {
    const storage = { DATA_DIR: emptyFolder() };
    const options = { nodeArgs: [SHORT_LIVED] };
    const { output } = await runCli(['staff', 'add', EMAIL, '--admin', '--name', 'Sample Operator'], storage, options);
    const smtp = await startSmtpServer(await freePort());
    const running = await startProcess('serve', { ...storage, SMTP_URL: smtp.url }, options);
    const { pathname, search } = linkIn({ text: output });
    await use({ url: running.url, invitation: pathname + search });
    await running.stop();
    await smtp.close();
  },
  baseURL: ({ served }, use) => use(served.url),
});

async function scanAndConfirm(page) {
  const { scanImage } = await import('../support/read-pdf.ts');
  const [{ text }] = await scanImage(await page.getByRole('img', { name: /QR code/ }).screenshot());
  await field(page, 'Code').fill(totp(new URL(text).searchParams.get('secret')).replace(/.../, '$& '));
  await press(page, 'Confirm');
}

const keptInBrowser = (page) => page.evaluate(() => JSON.stringify([history.state, localStorage, sessionStorage]));

async function expectSameCodeAfterReload(page) {
  const code = page.getByRole('img', { name: /QR code/ });
  const before = await code.getAttribute('src');
  await page.reload();
  await expect(code).toHaveAttribute('src', before);
  expect(await keptInBrowser(page)).not.toContain(PASSWORD);
}

const shownCodes = async (page) =>
  (await page.getByRole('figure', { name: 'Recovery codes' }).locator('pre').innerText()).trim().split('\n');

test(
  'with `serve`, an invited administrator sets up an authenticator, handles a failed job and reads the audit trail',
  FULL_RUN_ONLY,
  async ({ page, served }) => {
    await page.goto(served.invitation);
    await fill(page, { Password: PASSWORD, 'Repeat the password': PASSWORD });
    await press(page, 'Save the password');
    await expect(heading(page)).toHaveText('Set up your authenticator app');
    await inspect(page, 'enrolment');
    await expectSameCodeAfterReload(page);
    await scanAndConfirm(page);
    const [first] = await shownCodes(page);
    expect(await keptInBrowser(page)).not.toContain('otpauth');
    await inspect(page, 'recovery codes');
    await press(page, 'I have saved them');

    await test.step('a new installation asks for the legal texts', async () => {
      await expect(page.getByRole('link', { name: 'Publish the three legal texts' })).toBeVisible();
    });

    await test.step('after losing the phone, the administrator sets up a new app and uses recovery codes', async () => {
      await fromAccountMenu(page, 'Sign Out');
      await signIn(page, { email: EMAIL, password: PASSWORD });
      await expect(field(page, 'Code')).toBeFocused();
      await follow(page, 'Set up a new app');
      await fill(page, { 'E-mail address': EMAIL, Password: PASSWORD, Code: first.toLowerCase() });
      await press(page, 'Continue');
      await expectSameCodeAfterReload(page);
      await scanAndConfirm(page);
      const codes = await shownCodes(page);
      await press(page, 'I have saved them');
      await fromAccountMenu(page, 'Sign Out');
      await expect(page).toHaveURL('/console/login');

      await page.goto('/console/account');
      await signIn(page, { email: EMAIL, password: PASSWORD });
      await field(page, 'Code').fill(first);
      await press(page, 'Sign in');
      await expect(page.getByRole('alert').first()).toContainText('wrong, or has already been used');
      await inspect(page, 'code');
      await field(page, 'Code').fill(codes[0]);
      await press(page, 'Sign in');
      await expect(page.getByText('Recovery codes left: 9')).toBeVisible();
      await inspect(page, 'staff account');
      await press(page, 'New recovery codes');
      await fill(page, { 'Your password': PASSWORD, Code: codes[1] });
      await press(page, 'Replace my recovery codes');
      await press(page, 'I have saved them');
      await expect(page.getByText('Recovery codes left: 10')).toBeVisible();
    });

    await follow(page, 'Staff');
    await press(page, 'Invite someone');
    await fill(page, { 'E-mail address': 'nobody@staff.example', Name: 'No Mailbox' });
    await page.getByRole('checkbox', { name: 'Cyprus' }).check();
    await press(page, 'Mail the invitation');
    await expect(page.getByRole('row', { name: /No Mailbox/ })).toBeVisible();
    await follow(page, 'Failed jobs');
    const job = page.getByRole('row', { name: /nobody@staff\.example.*No such mailbox/ });
    await expect(async () => {
      await press(page, 'Refresh');
      await expect(job).toContainText('No more retries', { timeout: 1000 });
    }).toPass({ timeout: 60_000 });
    await press(page, 'Retry the mail to nobody@staff.example');
    await expect(job.locator('[data-label=Attempts]')).toHaveText('2');
    await inspect(page, 'failed jobs');
    await press(page, 'Discard the mail to nobody@staff.example');
    await press(page.getByRole('dialog'), 'Discard');
    await expect(page.getByText('No job has failed')).toBeVisible();

    await follow(page, 'Audit trail');
    await expect(page.getByRole('row', { name: /job\.discarded/ })).toBeVisible();
    await inspect(page, 'audit trail');
    await field(page, 'Action').selectOption('staff.added');
    await field(page, 'Who').fill('Command');
    await expect(page).toHaveURL(/action=staff\.added&actor=Command/);
    await page.reload();
    await expect(page.locator('tbody tr')).toHaveText([/command line.*staff\.added.*root@operator\.example/]);
  },
);
