import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { PASSWORD } from '../support/portal-client.ts';
import { soapClient } from '../support/soap-client.ts';
import { expect, test } from './fixtures.ts';
import { inspect } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, follow, openAs, press, visit } from './steps.ts';

const rowsOf = (page, name) => page.getByRole('table', { name, exact: true }).locator('tbody tr');
const reminderOn = (page) => page.getByRole('region', { name: 'Sandbox conditions that are on' });

async function addUser(supplier, name, more = {}) {
  const soap = await supplier.addSandboxUser({ name, ...more });
  const { userId } = soap.settings;
  return { userId, label: `${name} (${userId})`, soap };
}

test('a new user’s files work as they are downloaded', FULL_RUN_ONLY, async ({ page, portal }, testInfo) => {
  const supplier = await portal.connectedSupplier();
  const [pack] = (await supplier.createSet()).active;
  await openAs(page, supplier, '/portal/sandbox?view=users');
  await press(page, 'New sandbox user');
  await field(page, 'Name').fill('Second pharmacy');
  await page.getByRole('radio', { name: 'Pharmacy' }).check();
  await page.getByRole('radio', { name: '7 days' }).check();
  await field(page, 'Days until the certificate expires').fill('30');
  await inspect(page, 'new user');
  await press(page, 'Create the user');
  await expect(page.getByText('The user is ready.')).toBeVisible();
  await inspect(page, 'new user files');
  await page.keyboard.press('Escape');
  await press(page, 'Go back');

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download all as a zip file')]);
  const files = unzipSync(readFileSync(await download.path()));
  const folder = testInfo.outputPath('files');
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const read = (name) => readFileSync(join(folder, name));
  const { sandbox } = JSON.parse(read('sandbox-user.json').toString());
  expect(Object.keys(sandbox).sort()).toEqual(Object.keys(portal.demo.sandbox).sort());
  for (const shell of ['PowerShell on Windows', 'Bash']) await page.getByRole('radio', { name: shell }).check();
  const ping = await page.getByRole('figure', { name: 'Ping the sandbox' }).locator('pre').innerText();
  const run = (command) =>
    execFileSync('sh', ['-c', command], { cwd: folder, env: { PATH: process.env.PATH }, stdio: 'pipe' }).toString();
  expect(run(ping)).toContain('<ns1:Output>hello<');
  const withP12 = `--cert-type P12 --cert '${sandbox.p12File}:${sandbox.p12Passphrase}'`;
  expect(run(ping.replace(/--cert \S+ --key \S+/, withP12))).toContain('<ns1:Output>hello<');
  const soap = soapClient({
    ...sandbox,
    cert: read(sandbox.certFile),
    key: read(sandbox.keyFile),
    ca: read(sandbox.caFile),
  });
  expect((await soap.send('G120', pack)).code).toBe('SUCCESS');
  expect((await soap.send('G615')).code).toBe('SUCCESS');
  expect((await soap.send('G140', pack)).code).toBe('FE_AU_03');
  expect((await supplier.soap.send('G121', pack)).code).toBe('NC_PCK_21');

  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(rowsOf(page, 'Sandbox users')).toHaveText([/Never/, /Second pharmacy.*Pharmacy.*Active\d\d\./]);
  await follow(page, 'Second pharmacy');
  await follow(page, 'Show its calls');
  await expect(rowsOf(page, 'Calls')).toHaveCount(5);
  await field(page, 'User').selectOption('All');
  await expect(rowsOf(page, 'Calls')).toHaveCount(6);
});

test('a user is renamed, unlocked and deleted, and its calls stay', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const { userId, soap } = await addUser(supplier, 'Till');
  await supplier.soap.ping();
  for (let count = 0; count < 4; count += 1) await soap.send('G482', undefined, { password: 'Wrong-password-1' });
  await openAs(page, supplier, `/portal/sandbox?view=users&user=${supplier.soap.settings.userId}`);
  await expect(page.getByText('It cannot be deleted.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Delete' })).toHaveCount(0);
  await follow(page, 'Back to all users');
  await expect(rowsOf(page, 'Sandbox users').last()).toContainText('Locked');
  await follow(page, 'Till');
  await expect(page.getByRole('main')).toBeFocused();
  await press(page, 'Rename');
  await field(page, 'Name').fill('Hôpital <b>Nord</b>');
  await press(page, 'Save the name');
  await expect(page.getByRole('heading', { name: 'Hôpital <b>Nord</b>', exact: true })).toBeVisible();
  await field(page, 'Role').selectOption('Hospital');
  await inspect(page, 'one user');
  async function confirm(action) {
    await press(page, action);
    await field(page, 'Your portal password').fill(PASSWORD);
    await press(page, 'Confirm');
    await expect(field(page, 'Your portal password')).toHaveCount(0);
    await page.keyboard.press('Escape');
  }
  await confirm('Unlock');
  expect((await soap.send('G482')).code).toBe('SUCCESS');
  await confirm('New password');
  expect((await soap.send('G482')).code).toBe('FE_AU_01');
  expect((await supplier.soap.send('G482')).code).toBe('SUCCESS');
  await confirm('New TAN');
  await follow(page, 'Download the certificate');
  await expect(field(page, 'User ID')).toHaveValue(userId);
  await page.goBack();
  expect(await supplier.get('/sandbox/users')).toMatchObject([{ role: 'ALL' }, { role: 'HOSPITAL', tanUnused: true }]);

  await press(page, 'Delete');
  await press(page.getByRole('dialog'), 'Delete');
  await expect(rowsOf(page, 'Sandbox users')).toHaveCount(1);
  await expect(page).not.toHaveURL(/user=/);
  await visit(page, '/portal/testing?view=calls');
  await follow(page, userId);
  await page.reload();
  await expect(field(page, 'User')).toHaveValue(userId);
  await expect(rowsOf(page, 'Calls')).toHaveText(Array(6).fill(/Deleted user/));
  await follow(page, 'Show details');
  await expect(page.getByRole('dialog').getByRole('definition').filter({ hasText: userId })).toBeVisible();
});

test('200 users can be searched, and are shown in pages', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  // Each real user needs a new RSA key, which takes too long for so many.
  const [first] = await supplier.get('/sandbox/users');
  const others = Array.from({ length: 199 }, (_, index) => ({
    ...first,
    isFirst: false,
    userId: `SWS-${1000 + index}`,
    name: index === 150 ? 'Apotheke Müller' : `Pipeline ${index} ${'long'.repeat(index % 20)}`,
    expiresAt: first.passwordExpiresAt,
  }));
  await page.route('**/api/sandbox/users', (route) => route.fulfill({ json: [first, ...others] }));
  await openAs(page, supplier, '/portal/sandbox?view=users&page=99');
  await expect(page.getByText('181–200 of 200')).toBeVisible();
  await inspect(page, 'many users');
  await field(page, 'Search').fill('muller apo');
  await expect(rowsOf(page, 'Sandbox users')).toHaveText([/SWS-1150/]);
  await field(page, 'Search').fill('nobody');
  await follow(page, 'Clear the search');
  await expect(rowsOf(page, 'Sandbox users')).toHaveCount(20);
});

test('conditions that are started for one user leave the others alone', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const set = await supplier.createSet();
  const [pack] = set.active;
  const [foreign] = set.of('INTERMARKET');
  const { userId, label, soap } = await addUser(supplier, 'Mine');
  const reminder = reminderOn(page);
  await openAs(page, supplier, '/portal/sandbox');
  await field(page, 'Apply conditions to').selectOption(label);
  await page.reload();
  await page.getByRole('radio', { name: 'Chosen answer' }).check();
  await press(page, 'Start the fault');
  await expect(page.getByText('Return code: Choose a code.')).toBeVisible();
  const code = page.getByRole('combobox', { name: 'Return code' });
  await code.click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(98);
  await inspect(page, 'return codes');
  await code.fill('too long');
  await page.getByRole('option', { name: /NMVS_TI_TO_01/ }).click();
  await code.click();
  await page.keyboard.type('pck_22');
  await page.keyboard.press('Enter');
  await field(page, 'Reason').selectOption('CHECKED_OUT');
  await field(page, 'Notification').selectOption('NMVS_NOTIFY_PMS_03');
  await field(page, 'Number of calls').fill('1');
  await press(page, 'Start the fault');
  await press(page, 'Make the hub fail');
  await press(page, 'Make it renewable');
  await expect(reminder).toContainText('3 sandbox conditions are on');
  await expect(reminder).toContainText(`${label} · Chosen answer: NMVS_NC_PCK_22`);
  await inspect(page, 'conditions of one user');

  expect((await supplier.soap.send('G110', foreign)).code).toBe('SUCCESS');
  expect(await soap.send('G110', pack)).toMatchObject({
    code: 'NC_PCK_22',
    reason: 'CHECKED_OUT',
    notifications: ['PMS_03'],
  });
  expect((await soap.send('G110', foreign)).code).toBe('TE_REQ_03');
  await supplier.put('/sandbox/conditions/hub', { returnCode: 'NMVS_TE_REQ_05' });
  await press(reminder, `End: Hub failure of ${label}`);
  await expect(reminder).not.toContainText('NMVS_TE_REQ_03');
  expect((await soap.send('G110', foreign)).code).toBe('TE_REQ_05');

  await supplier.call('DELETE', `/sandbox/users/${userId}`);
  await expect(page.getByText(`You have no sandbox user ${userId}`)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Start the fault' })).toHaveCount(0);
  await field(page, 'Apply conditions to').selectOption('The whole company');
  await expect(page.getByText('your first user, because each user has its own credentials')).toBeVisible();
});

test('the reminder stays small when ten pipelines have conditions on', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const users = await Promise.all(
    Array.from({ length: 10 }, (_, index) => addUser(supplier, `Job ${index}`, { ttlMinutes: 120 })),
  );
  for (const { userId } of users) await supplier.put('/sandbox/conditions', { userId, fault: 'OUTAGE', calls: 5 });
  await supplier.put('/sandbox/conditions/slow-bulks', { delayMs: 1000 });
  const reminder = reminderOn(page);
  const endButtons = reminder.getByRole('button');
  await openAs(page, supplier, '/portal/sandbox?view=users');
  await expect(reminder).toContainText('11 sandbox conditions are on');
  await expect(endButtons).toHaveCount(1);
  await expect(rowsOf(page, 'Sandbox users').filter({ hasText: 'Outage' })).toHaveCount(10);
  await follow(page, 'Job 2');
  await expect(endButtons).toHaveCount(2);
  await follow(page, 'Back to all users');
  await reminder.getByText('Show 10 conditions of single users').click();
  await inspect(page, 'many conditions');
  await press(reminder, `End: Outage of ${users[7].label}`);
  await expect(endButtons).toHaveCount(10);
  expect((await users[7].soap.send('G482')).code).toBe('SUCCESS');
  expect((await users[6].soap.send('G482')).code).toBe('TE_REQ_01');
  await page.getByRole('tab', { name: 'Pipeline' }).click();
  await inspect(page, 'pipeline tools');
});

test('the log shows G615, G101 and a code whose meaning is not public', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const { active } = await supplier.createSet({ testCaseName: 'Release 4.2 regression' });
  const { userId, soap } = await addUser(supplier, 'Donaudampfschifffahrtsgesellschaftsapotheke '.repeat(2).trim());
  await soap.send('G127', active.slice(0, 2));
  await soap.send('G101', []);
  await soap.send('G615');
  await supplier.put('/sandbox/conditions', { userId, fault: 'ANSWER', returnCode: 'NMVS_FI_CFG_02', calls: 1 });
  await soap.send('G122', active[0]);
  await openAs(page, supplier, '/portal/testing?view=calls');
  await expect(rowsOf(page, 'Calls')).toHaveText([
    /G122.*NMVS_FI_CFG_02.*Condition: chosen answer/,
    /G615 Download certificate.*NMVS_FE_PKI_07/,
    /G101 Download master data.*NMVS_SUCCESS/,
    /G127/,
  ]);
  await inspect(page, 'log with users');
  // This is about the narrowest window in which the table still has columns.
  await page.setViewportSize({ width: 1120, height: 800 });
  const overflow = await page
    .getByRole('table', { name: 'Calls' })
    .evaluate((table) => table.offsetWidth - table.parentElement.offsetWidth);
  expect(overflow).toBe(0);
  await field(page, 'Operation').selectOption('G615');
  await expect(rowsOf(page, 'Calls')).toHaveCount(1);
  await field(page, 'Operation').selectOption('All');
  await follow(page, 'NMVS_FI_CFG_02');
  await expect(page.getByRole('heading', { name: /NMVS_FI_CFG_02/ })).toBeVisible();
});

test('a user that expires leaves the page, and its open dialog with it', FULL_RUN_ONLY, async ({ page, portal }) => {
  const supplier = await portal.connectedSupplier();
  const [first] = await supplier.get('/sandbox/users');
  // The shortest real lifetime is a minute. As with a real one, no live event announces the end.
  let users = [first, { ...first, isFirst: false, userId: 'SWS1', expiresAt: new Date().toISOString() }];
  await page.route('**/api/sandbox/users', (route) => route.fulfill({ json: users }));
  await openAs(page, supplier, '/portal/sandbox?view=users&user=SWS1');
  await press(page, 'New TAN');
  await inspect(page, 'new TAN for a further user');
  users = [first];
  await expect(page.getByText('You have no sandbox user SWS1')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('main')).toBeFocused();
});
