import { readFileSync } from 'node:fs';
import { startBaseline } from '../support/baseline.ts';
import { passAnswers } from '../support/checks.ts';
import { linkIn, PASSWORD, product, registrationForm } from '../support/portal-client.ts';
import { totp } from '../support/staff-sign-in.ts';
import { expect, test } from './fixtures.ts';
import { countOpenRequests, inspect, waitUntilIdle } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import {
  acceptTerms,
  field,
  fill,
  fillRegistration,
  follow,
  fromAccountMenu,
  heading,
  openAs,
  press,
  signIn,
  visit,
} from './steps.ts';

/** Each person needs a browser of their own, because the sign-in is in local storage. */
async function otherBrowser(browser, portal) {
  const context = await browser.newContext({ baseURL: portal.url });
  await context.addInitScript(countOpenRequests);
  return context.newPage();
}

async function invite(page, email, role) {
  await press(page, 'Invite a colleague');
  await fill(page.getByRole('dialog'), { 'E-mail address': email });
  await page.getByRole('radio', { name: role }).check();
  await inspect(page, 'invite');
  await press(page, 'Send the invitation');
  await expect(page.getByRole('table', { name: 'Invitations' })).toContainText(email);
}

async function join(page, portal, email, firstName) {
  await page.goto(linkIn(await portal.mail(email, /invited/)).href);
  await fill(page, {
    'First name': firstName,
    'Last name': 'Colleague',
    Password: PASSWORD,
    'Repeat the password': PASSWORD,
  });
  await acceptTerms(page);
  await press(page, 'Join the team');
}

async function setUpApp(page) {
  await expect(page.getByRole('img', { name: /QR code/ })).toBeVisible();
  const secret = (await page.getByText(/^([A-Z2-7]{4} ){7}/).textContent()).trim();
  await fill(page, { Code: totp(secret) });
  await press(page, 'Confirm');
  const [recoveryCode] = (await page.getByText(/^(\w{4}-){5}/).textContent()).split('\n');
  await expect(page.getByRole('main')).toBeFocused();
  await press(page, 'I have saved them');
  return recoveryCode;
}

test(
  'an owner invites a team, a developer submits, a viewer downloads, and a removal works at once',
  FULL_RUN_ONLY,
  async ({ page, portal, browser }) => {
    const owner = await portal.connectedSupplier();
    const [developerEmail, viewerEmail] = ['dev', 'audit'].map((name) => owner.email.replace('ada', name));
    await openAs(page, owner, '/portal');
    await fromAccountMenu(page, 'Team');
    await invite(page, developerEmail, 'Developer');
    await invite(page, viewerEmail, 'Viewer');

    const [developer, viewer] = [await otherBrowser(browser, portal), await otherBrowser(browser, portal)];
    await join(developer, portal, developerEmail, 'Dana');
    await expect(heading(developer)).toHaveText('Welcome, Dana');
    await join(viewer, portal, viewerEmail, 'Vic');
    await expect(viewer.getByText('You are a viewer')).toBeVisible();
    await expect(page.getByRole('table', { name: 'People' }).getByRole('row')).toHaveCount(4);

    await fromAccountMenu(developer, 'My Profile');
    await press(developer, 'New API token');
    await fill(developer.getByRole('dialog'), { Name: 'Nightly' });
    await press(developer, 'Create the token');
    const token = (
      await developer
        .getByRole('dialog')
        .getByText(/^[\w-]{40,}$/)
        .textContent()
    ).trim();
    await press(developer, 'I have stored it');
    const pipeline = { ...portal.as(token), soap: owner.soap };
    const run = await startBaseline(pipeline);
    await run.play();
    await passAnswers(pipeline, run);
    await visit(developer, `/portal/baseline-protocol?id=${run.statusId}`);
    await developer.getByRole('button', { name: /^\d\. Test info/i }).click();
    await fill(developer, { 'Planned market introduction': 'March 2027' });
    await developer.getByRole('button', { name: /^\d\. .*Contact/i }).click();
    await fill(developer, { 'Position or role': 'Test lead' });
    await press(developer, '9. Submit');
    await press(developer, 'Submit');
    await expect(developer.getByText('Your protocol has been submitted')).toBeVisible();

    await follow(viewer, 'Baseline Testing');
    await expect(viewer.getByRole('article', { name: 'Submission 1' })).toContainText('By Dana Colleague');
    const [download] = await Promise.all([viewer.waitForEvent('download'), press(viewer, 'Download evidence')]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
      grading: { verdict: 'PASSED' },
      protocol: { contact: { firstName: 'Dana' } },
    });

    await press(page, 'Remove Dana Colleague');
    await inspect(page, 'remove person');
    await press(page.getByRole('dialog'), 'Remove');
    await expect(developer).toHaveURL(/\/login/);
    await expect(developer.getByText('If an owner has removed you')).toBeVisible();
    expect((await pipeline.call('GET', '/baseline/status/4user')).status).toBe(401);
    await follow(page, 'See the activity');
    const entries = page.getByRole('table', { name: 'Activity' }).getByRole('row');
    await expect(entries.nth(1)).toContainText(`Removed ${developerEmail}`);
    await expect(entries.filter({ hasText: 'Submitted Till' })).toContainText(developerEmail);
    await inspect(page, 'activity');
    await viewer.reload();
    await expect(viewer.getByRole('article', { name: 'Submission 1' })).toContainText('By Dana Colleague');
    for (const other of [developer, viewer]) await other.context().close();
  },
);

test(
  'a viewer is offered nothing that changes the company, from the moment its role is lowered',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const owner = await portal.connectedSupplier({ software: [product('be'), product('pt')] });
    const person = await portal.colleague(owner, 'OWNER');
    await owner.createSet();
    const [run, practice] = [await startBaseline(owner), await startBaseline(owner, { practice: true })];
    await run.play();
    await practice.play();
    await owner.post('/user/api-tokens', { name: 'Nightly' });
    await owner.put('/sandbox/conditions', { fault: 'OUTAGE', calls: 5 });
    await portal.invitation(owner);
    const { userId } = await owner.post('/sandbox/users', { name: 'Laptop' });
    const changing =
      /^(Apply|Edit|New (API|password|TAN|sandbox)|Revoke|Generate|Request|Create|Discard|Delete|Reset packs|Rename|End:|Upload|Use (for|as)|Get new|Start (a|the c|the next)|Make |Invite|Change role|Remove|Withdraw|Send a|Pick a pack|Save|Export everything|Choose a file|or fill out|Next)/;
    const offered = () =>
      page
        .getByRole('main')
        .getByRole('button', { name: changing })
        .or(page.getByRole('main').getByRole('link', { name: changing }));
    const addresses = {
      team: '/portal/team',
      home: '/portal',
      profile: '/portal/profile',
      company: '/portal/company',
      testing: '/portal/testing',
      conditions: '/portal/sandbox',
      user: `/portal/sandbox?view=users&user=${userId}`,
      baseline: '/portal/baseline-testing?check=ANSWERS',
      protocol: `/portal/baseline-protocol?id=${run.statusId}`,
      product: '/portal/product?name=Till',
      'practice runs': '/portal/practice-runs',
      'practice run': `/portal/practice-runs/${practice.id}`,
    };
    await openAs(page, person, addresses.team);
    await expect(page.getByRole('button', { name: 'Invite a colleague' }).and(offered())).toBeVisible();
    await owner.put(`/user/team/members/${person.personId}`, { role: 'VIEWER' });
    await expect(page.getByText('You are a viewer, so')).toBeVisible();
    for (const [name, address] of Object.entries(addresses)) {
      await visit(page, address);
      await waitUntilIdle(page);
      await expect(offered(), name).toHaveText([]);
      if (process.env.SCREENSHOTS) await inspect(page, `viewer ${name}`);
    }

    await visit(page, '/portal/profile');
    await press(page, 'Leave the company');
    await fill(page.getByRole('dialog'), { 'Your portal password': PASSWORD });
    await press(page, 'Leave and delete my account');
    await expect(page.getByText('Your account has been deleted')).toBeVisible();
    expect((await owner.get('/user/team')).members).toHaveLength(1);
  },
);

test(
  'an owner turns on a second factor and requires it, and a new colleague sets one up',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const owner = await portal.supplier();
    const { email } = await portal.invitation(owner);
    await openAs(page, owner, '/portal/team');
    await follow(page, 'turn on your own');
    await fill(page, { Password: PASSWORD });
    await press(page, 'Continue');
    const recoveryCode = await setUpApp(page);
    await press(page, 'Require it');
    await press(page.getByRole('dialog'), 'Require it');
    await expect(page.getByText('Everyone must sign in with an authenticator app.')).toBeVisible();

    await fromAccountMenu(page, 'Sign Out');
    await signIn(page, owner);
    await fill(page, { Code: recoveryCode });
    await inspect(page, 'supplier code');
    await press(page, 'Sign in');
    await expect(heading(page)).toHaveText('Welcome, Ada');

    await join(page, portal, email, 'Dana');
    await expect(heading(page)).toHaveText('Set up your authenticator app');
    await page.reload();
    await setUpApp(page);
    await expect(heading(page)).toHaveText('Welcome, Dana');
  },
);

test(
  'an owner corrects the company beside a colleague, and the reviewer sees the changes',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const owner = await portal.supplier({
      hospitalRemarks: 'Wards',
      activityAreas: ['PHARMACY', 'HOSPITAL'],
      website: 'old.example',
    });
    const colleague = await portal.colleague(owner, 'OWNER');
    await openAs(page, owner, '/portal/profile');
    await follow(page, 'Edit the company');
    await fill(page, { 'Company name': 'Renamed Tills', Website: '', Version: '2.0' });
    await page.getByRole('checkbox', { name: 'Hospital' }).uncheck();
    await colleague.patch('/user/company', { address: { city: 'Gent' } });
    await press(page, 'Save the changes');
    await expect(field(page, 'City')).toHaveValue('Gent');
    await press(page, 'Save the changes');
    await expect(page.getByText('Your changes are saved.')).toBeVisible();
    const profile = await owner.get('/user/profile');
    expect(profile).toMatchObject({
      companyName: 'Renamed Tills',
      address: { city: 'Gent' },
      software: [{ version: '2.0' }],
    });
    expect([profile.website, profile.hospitalRemarks]).toEqual([undefined, undefined]);

    await visit(page, '/portal/team');
    await press(page, 'Change role of Bo Colleague');
    await owner.put(`/user/team/members/${colleague.personId}`, { role: 'VIEWER' });
    await expect(page.getByRole('radio', { name: 'Viewer' })).toBeChecked();

    const [{ id }] = (await (await portal.staff()).get('/console/registrations', { search: owner.email })).docs;
    await openAs(page, portal.demo.admin, `/console/registrations/${id}`);
    await expect(page.getByRole('table', { name: 'Changes' }).getByRole('row')).toHaveCount(6);
    await inspect(page, 'company changes');
    await press(page, 'Name a new owner');
    await fill(page.getByRole('dialog'), { 'E-mail address': `heir-${owner.email}` });
    await press(page, 'Name the owner');
    await expect(page.getByRole('dialog')).toContainText('is invited as an owner');
  },
);

test(
  'someone who registers a known company is told, and can withdraw to be invited',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const { companyName } = await (await portal.supplier()).get('/user/profile');
    const form = registrationForm({ companyName: `${companyName.toUpperCase()} BV` });
    await page.goto('/register');
    await fillRegistration(page, form);
    await expect(page.getByText('a colleague can invite you')).toBeVisible();
    await follow(page, 'apply again');
    await press(page, 'Stay');
    await press(page, 'Register');
    await follow(page, 'enter your address and password');
    await signIn(page, form);
    await press(page, 'Withdraw this registration');
    await press(page.getByRole('dialog'), 'Withdraw this registration');
    await expect(page.getByText('Your registration has been withdrawn')).toBeVisible();
    expect((await portal.call('POST', '/user/auth/login', { body: form })).status).toBe(401);
  },
);

test('a rejected supplier applies again from what it entered', FULL_RUN_ONLY, async ({ page, portal }) => {
  const form = await portal.applicant({ software: [product('be'), product('pt')], keyClients: 'One chain' });
  await portal.decide(form.email, { status: 'REJECTED', reason: 'insufficient_info' }, 'be');
  await page.goto(linkIn(await portal.mail(form.email, /rejected/)).href);
  await fill(page, { 'E-mail address': form.email, Password: form.password });
  await press(page, 'Continue');
  await expect(field(page, 'Key clients')).toHaveValue('One chain');
  await expect(page.getByText('Your application to Portugal is still in review')).toBeVisible();
  await inspect(page, 'apply again');
  await fill(page, { 'Key clients': 'Two chains' });
  await acceptTerms(page);
  await press(page, 'Register');
  await expect(heading(page)).toHaveText('Your new application was sent');
  const { id } = await portal.waiting(form.email, 'be');
  expect((await (await portal.staff()).get(`/console/registrations/${id}`)).applicant.keyClients).toBe('Two chains');
});
