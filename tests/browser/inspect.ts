import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { IS_QUICK_RUN } from './quick-run.ts';

const { SCREENSHOTS } = process.env;
const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const DEFAULT_VIEW = { width: 1280, colorScheme: 'light' };
const VIEWS = [
  DEFAULT_VIEW,
  ...(SCREENSHOTS
    ? [
        { width: 1280, colorScheme: 'dark' },
        { width: 360, colorScheme: 'light' },
      ]
    : []),
  { width: 360, colorScheme: 'dark' },
];

/** Runs in each page before the page's own script. */
export function countOpenRequests() {
  // Sentry takes the original fetch from an iframe, so iframes stay unchanged.
  if (window !== window.top) return;
  const { fetch } = window;
  window.openRequests = 0;
  window.fetch = (...request) => {
    window.openRequests += 1;
    return fetch(...request).finally(() => {
      window.openRequests -= 1;
    });
  };
}

/** Runs in the page. A response can cause another request, so the page must be idle for several frames in a row. */
async function waitInPage(colorScheme) {
  const isBusy = () =>
    window.openRequests > 0 ||
    window.__TSR_ROUTER__.state.status === 'pending' ||
    document.documentElement.dataset.mantineColorScheme !== colorScheme ||
    document.fonts.status === 'loading' ||
    !document.querySelector('h1') ||
    [...document.querySelectorAll('[data-loading-state]')].some((loader) => loader.checkVisibility()) ||
    document.getAnimations().some(({ playState }) => playState === 'running');
  for (let idleFrames = 0; idleFrames < 3; idleFrames = isBusy() ? 0 : idleFrames + 1)
    await new Promise(requestAnimationFrame);
  return {
    // A page that is kept behind the maintenance page is not rendered, so no reader meets its heading.
    headings: [...document.querySelectorAll('h1')].filter((heading) => heading.checkVisibility()).length,
    // A dialog has its own scroll area.
    overflow: Math.max(
      ...[...document.querySelectorAll('html, [role=dialog]')].map((box) => box.scrollWidth - box.clientWidth),
    ),
    hasAxe: 'axe' in window,
  };
}

export const waitUntilIdle = (page, { colorScheme } = DEFAULT_VIEW) => page.evaluate(waitInPage, colorScheme);

async function show(page, { width, colorScheme }) {
  await Promise.all([page.setViewportSize({ width, height: 800 }), page.emulateMedia({ colorScheme })]);
}

async function violationsOn(page, hasAxe) {
  // By default, the builder sends axe's source (1 MB) twice for each run. Once per page is enough.
  if (!hasAxe) await page.evaluate(new AxeBuilder({ page }).script());
  const { violations } = await new AxeBuilder({ page, axeSource: ';' })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .withTags(WCAG_22_AA)
    .analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}

/**
 * Checks that the page has one `h1`, meets WCAG 2.2 AA and does not scroll sideways: first wide and light, then narrow
 * and dark. If SCREENSHOTS is set, it also checks the other two views, and saves a picture of each in that folder.
 */
export async function alwaysInspect(page, name) {
  for (const view of VIEWS) {
    const where = `${name} ${view.width} ${view.colorScheme}`;
    await show(page, view);
    const { hasAxe, ...layout } = await waitUntilIdle(page, view);
    if (SCREENSHOTS) {
      const path = `${SCREENSHOTS}/${where.match(/\w+/g).join('-')}.png`;
      await page.screenshot({ path, fullPage: (await page.getByRole('dialog').count()) === 0 });
    }
    expect
      .soft({ ...layout, violations: await violationsOn(page, hasAxe) }, where)
      .toEqual({ headings: 1, overflow: 0, violations: [] });
  }
  await show(page, DEFAULT_VIEW);
}

/** An inspection takes over a second, so the quick run only waits until the page is idle. */
export async function inspect(page, name) {
  await (IS_QUICK_RUN ? waitUntilIdle(page) : alwaysInspect(page, name));
}
