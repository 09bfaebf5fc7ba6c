import { expect, test } from './fixtures.ts';
import { inspect, waitUntilIdle } from './inspect.ts';
import { FULL_RUN_ONLY } from './quick-run.ts';
import { field, fromAccountMenu, heading, openAs, press, signIn } from './steps.ts';

test(
  'sign-in opens the requested page with its query; a 401 and Sign Out both return to the sign-in page',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    const path = '/portal/testing?view=calls&search=0012E5';
    // The live socket is blocked, because it would detect the ended sign-in at an unpredictable time.
    await page.routeWebSocket('**/api/live', () => {});
    await page.goto(path);
    await page.waitForURL(/\/login/);
    await signIn(page, portal.demo.supplier);
    await expect(page).toHaveURL(path);
    await expect(field(page, 'Search')).toHaveValue('0012E5');
    await waitUntilIdle(page);
    await portal.as(await page.evaluate(() => JSON.parse(localStorage.swsuser).token)).post('/user/auth/logout');
    await field(page, 'Outcome').selectOption('Alert');
    await expect(page).toHaveURL(/\/login\?destination=%2Fportal%2Ftesting/);
    await signIn(page, portal.demo.supplier);
    await fromAccountMenu(page, 'Sign Out');
    await expect(page).toHaveURL('/login');
    expect(await page.evaluate(() => [localStorage.swsuser, sessionStorage.length])).toEqual([undefined, 0]);
    await page.goto('/login?destination=//other.example');
    await signIn(page, portal.demo.supplier);
    await expect(page).toHaveURL('/portal');
    await expect(page.getByText('Developer info')).toHaveCount(0);
  },
);

test(
  'a gateway’s 504 is shown as Service Unavailable, and the user can retry a list that failed to load',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    await page.route('**/api/{user/auth/login,std-test-package/4user}', (route) =>
      route.fulfill({ status: 504, body: '<html>Gateway Timeout</html>' }),
    );
    await page.goto('/portal/testing');
    await signIn(page, portal.demo.supplier);
    await expect(page.getByRole('alert')).toHaveText('Service Unavailable');
    await page.route('**/api/user/auth/login', (route) => route.continue());
    await press(page, 'Sign in');
    await expect(page.getByRole('alert')).toContainText('An error occurred while loading data');
    await inspect(page, 'list with an error');
    await page.unrouteAll();
    await page
      .getByRole('button', { name: 'Try again' })
      .or(page.getByRole('heading', { level: 2 }))
      .first()
      .click();
    await expect(page.getByRole('alert')).toHaveCount(0);
  },
);

test(
  'readiness is checked every 15 minutes, and a search waits one second for more input',
  FULL_RUN_ONLY,
  async ({ page, portal }) => {
    await page.clock.install();
    await openAs(page, portal.demo.reviewer, '/console/registrations');
    await waitUntilIdle(page);
    await page.clock.pauseAt(Date.now() + 60_000);
    await field(page, 'Search').fill('acme');
    await page.clock.runFor(900);
    await expect(page).toHaveURL('/console/registrations');
    await page.clock.runFor(200);
    await page.clock.resume();
    await expect(page).toHaveURL('/console/registrations?search=acme');
    await page.route('**/api/health/readiness', (route) => route.fulfill({ status: 503 }));
    await page.clock.fastForward(15 * 60_000);
    await expect(page.getByText('The portal is not answering')).toBeVisible();
  },
);

test(
  'an unknown address shows the 404 page, and a page that throws an error shows the 500 page',
  FULL_RUN_ONLY,
  async ({ page }) => {
    for (const path of ['/nowhere', '/portal/nowhere']) {
      await page.goto(path);
      await expect(heading(page)).toHaveText('Page not found');
    }
    await page.route('**/api/countries', (route) => route.fulfill({ json: { not: 'a list' } }));
    await page.goto('/register');
    await expect(heading(page)).toHaveText('Something went wrong');
    await inspect(page, 'error page');
  },
);
