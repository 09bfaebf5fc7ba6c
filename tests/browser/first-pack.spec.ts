import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { factIn, registrationForm } from '../support/portal-client.ts';
import { labelOfScan } from '../support/read-label.ts';
import { envelope, pathOf, soapClient } from '../support/soap-client.ts';
import { expect, startDemo, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY, fullRunStep } from './quick-run.ts';
import { field, fill, fillRegistration, follow, heading, openAs, press, signIn } from './steps.ts';

test('a new supplier registers, gets a certificate and dispenses a pack', async ({ page, context }, testInfo) => {
  let demo = await startDemo();
  const form = registrationForm();
  const folder = testInfo.outputPath();
  async function save(control, name) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
    await download.saveAs(join(folder, name));
    return join(folder, name);
  }
  const mailText = async (subject) => ({
    text: await inbox.getByRole('article').filter({ hasText: subject }).innerText(),
  });
  const inbox = await context.newPage();

  try {
    await test.step('the terminal shows the addresses of the portal and the inbox', async () => {
      await expect.poll(demo.running.output).toContain('curl');
      await inbox.goto(demo.running.output().match(/Inbox +(\S+)/)[1]);
      await page.bringToFront();
      await page.goto(demo.running.output().match(/Portal +(http\S+)/)[1]);
    });

    await test.step('a guest solves the captcha, registers, confirms the address, is accepted and signs in', async () => {
      await follow(page, 'Register your company');
      await fillRegistration(page, form);
      await page.locator('altcha-widget label').click();
      await expect(page.locator('altcha-widget')).toContainText('Verified');
      await press(page, 'Register');
      await expect(heading(page)).toHaveText('Check your inbox');
      await page.goto(await inbox.getByRole('link', { name: /confirm-registration/ }).getAttribute('href'));
      await expect(page.getByText('Your address is confirmed')).toBeVisible();

      await page.goto(`${demo.url}/console`);
      await signIn(page, demo.demo.reviewer);
      await follow(page, 'Registrations to review');
      await follow(page, form.companyName);
      await page.getByRole('radio', { name: 'Accept' }).check();
      await press(page, 'Send the decision');
      await expect(page.getByText('Approved').first()).toBeVisible();

      await page.goto(demo.url);
      await signIn(page, form);
      await expect(heading(page)).toHaveText('Welcome, Ada');
    });

    let login;
    let passphrase;
    await test.step('the supplier requests a sandbox username and downloads the certificate', async () => {
      await follow(page, 'Request it in your profile');
      for (const step of ['Continue', 'Request username']) await press(page, step);
      await expect(page.getByText('Request successfully submitted.')).toBeVisible();
      await press(page, 'Continue');
      await follow(page, 'Download the certificate');
      const credentials = await mailText('Your sandbox credentials');
      login = { userId: factIn(credentials, 'User ID'), password: factIn(credentials, 'Initial password') };
      await fill(page, {
        'User ID': login.userId,
        'Sandbox password': login.password,
        TAN: factIn(await mailText('The TAN for'), 'TAN'),
      });
      await press(page, 'Issue the certificate');
      for (const name of ['client.p12', 'client.pem', 'client-key.pem', 'ca.pem'])
        await save(page.getByRole('button', { name, exact: true }), name);
      passphrase = await page.getByRole('definition').innerText();
      await inspect(page, 'certificate issued');
    });

    let pack;
    await test.step('the supplier creates a set and downloads it', async () => {
      await follow(page, 'Go to Test & Fix');
      await field(page, 'Name').fill('First set');
      await press(page, 'Create the set');
      await expect(page.getByRole('button', { name: 'Generate another set' })).toBeDisabled();
      [pack] = JSON.parse(
        readFileSync(await save(page.getByRole('link', { name: 'Download JSON' }), 'set.json'), 'utf8'),
      ).packs;
      expect(readFileSync(await save(page.getByRole('link', { name: 'Download CSV' }), 'set.csv'), 'utf8')).toContain(
        pack.serialNumber,
      );
      await expect(page.getByRole('button', { name: 'Generate another set' })).toBeEnabled();
    });

    const PEM = ['--cert', 'client.pem', '--key', 'client-key.pem'];
    const curl = (input, certificate = PEM) =>
      execFileSync(
        'curl',
        [
          '-sS',
          '--noproxy',
          '*',
          '--cacert',
          'ca.pem',
          ...certificate,
          '-H',
          'Content-Type: text/xml',
          '--data-binary',
          '@-',
          demo.demo.sandbox.url + pathOf('SinglePack'),
        ],
        { input, cwd: folder, encoding: 'utf8' },
      );
    const request = (code) => soapClient(login).xml(code, pack);
    const rows = page.getByRole('table', { name: 'Calls' }).locator('tbody tr');

    await test.step('curl calls the sandbox, and each call appears without a reload', async () => {
      const ping = envelope('SinglePackPingRequest', '<t:Input>hello</t:Input>');
      expect(curl(ping, ['--cert-type', 'P12', '--cert', `client.p12:${passphrase.trim()}`])).toContain(
        '<ns1:Output>hello<',
      );
      const calls = [
        ['G110', 'ACTIVE'],
        ['G120', 'INACTIVE'],
        ['G121', 'ACTIVE'],
        ['G120', 'INACTIVE'],
      ];
      for (const [index, [code, state]] of calls.entries()) {
        expect(curl(request(code))).toMatch(new RegExp(`ns1:state="${state}".*ns1:code="NMVS_SUCCESS"`));
        await expect(rows).toHaveCount(index + 1);
        await expect(rows.first()).toContainText(code);
      }
      await follow(page, 'Show details');
      await expect(page.getByRole('figure', { name: 'Request' })).toContainText('<t:Password>********</t:Password>');
      await expect(page.getByRole('figure', { name: 'Response' })).toContainText('<ns1:Reason>SUPPLIED</ns1:Reason>');
      expect(await page.content()).not.toContain(login.password);
      await page.keyboard.press('Escape');
    });

    await fullRunStep('after a restart the pack is still dispensed, and the open page still updates', async () => {
      await demo.running.stop();
      demo = await startDemo(demo.running.env);
      expect(curl(request('G110'))).toContain('<ns1:Reason>SUPPLIED<');
      await expect(rows).toHaveCount(5);
      await page.getByRole('tab', { name: 'All calls' }).click();
      await expect(rows).toHaveCount(6);
    });

    await fullRunStep('a captcha that was not ticked is solved on submit', async () => {
      await page.goto(`${demo.url}/password-reset`);
      await expect(page.locator('altcha-widget label')).toBeVisible();
      await field(page, 'E-mail address').fill(form.email);
      await press(page, 'Mail me a link');
      await expect(page.getByText('Check your inbox')).toBeVisible();
    });
  } finally {
    await inbox.close();
    await demo.running.stop();
  }
});

test(
  'a pack’s code can be scanned from the screen, and its copied request works',
  FULL_RUN_ONLY,
  async ({ page, context, portal }) => {
    const { scanImage } = await import('../support/read-pdf.ts');
    const supplier = await portal.connectedSupplier();
    const { scenario, ...pack } = (await supplier.createSet({ testCaseName: 'R&D "set"' })).of(
      'ACTIVE_SPECIAL_CHARACTERS',
    )[0];
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await openAs(page, supplier, `/portal/testing?tab=packs&scenario=${scenario}`);
    await press(page, `Copy G110 for ${pack.serialNumber}`);
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(
      (await supplier.soap.post(pathOf('SinglePack'), copied.replace('YOUR-PASSWORD', supplier.soap.settings.password)))
        .state,
    ).toBe('ACTIVE');
    await follow(page, pack.serialNumber);
    const [scan] = await scanImage(await page.getByRole('img', { name: /DataMatrix/ }).screenshot());
    expect([scan.symbologyIdentifier, labelOfScan(scan)]).toEqual([']d2', pack]);
    await supplier.soap.send('G120', pack);
    await expect(page.getByRole('table', { name: 'History of this pack' }).locator('tbody tr')).toHaveText([
      /G120.*supplied/,
      /G110.*Active/,
    ]);
  },
);
