import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPage } from '../support/browser.ts';
import { copyCalls } from '../support/copy-calls.ts';
import { connectionsOf, isSuccess, sendLoad } from '../support/load.ts';
import { restart, startProduct } from '../support/product.ts';
import { type Part, percentile, whole } from '../support/report.ts';

const SENT = 1000;
const CALL_INTERVAL = 20;
/** Two frames at 60 Hz, plus a tolerance for the clock. */
const LONGEST_FRAME = 34;

/** Runs in the page. Returns the times between frames, and how many different first rows the page showed. */
async function scrollUpAndDown(duration: number): Promise<{ frames: number[]; tops: number; travelled: number }> {
  const frames: number[] = [];
  const tops = new Set<string | undefined>();
  let [step, travelled] = [12, 0];
  let last = await new Promise(requestAnimationFrame);
  for (const end = last + duration; last < end; ) {
    const before = scrollY;
    scrollBy({ top: step, behavior: 'instant' });
    travelled += Math.abs(scrollY - before);
    if (scrollY === before) step = -step;
    tops.add(document.querySelector('tbody code')?.textContent);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return { frames, tops: tops.size, travelled };
}

export const scroll: Part = async ({ short, databases }) => {
  const [copies, duration] = short ? [9, 3000] : [99, 10_000];
  const product = await startProduct(databases[0]);
  const { soap, email, password, createSet } = await product.connectedSupplier();
  const { active } = await createSet({ packCount: SENT });
  await sendLoad({
    url: soap.settings.url,
    connections: connectionsOf(
      soap.settings,
      active.map((pack) => soap.xml('G110', pack)),
    ),
    amount: SENT,
    isRight: isSuccess,
  });
  await restart(product, () => copyCalls(product.running.env, { userId: soap.settings.userId, count: SENT, copies }));

  const page = await openPage(product.url);
  await page.goto('/portal/testing?view=calls');
  const form = page.getByRole('main').locator('form').first();
  await form.getByLabel(/^E-mail address/).fill(email);
  await form.getByLabel(/^Password( \*)?$/).fill(password);
  await form.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('link', { name: 'Show details' }).first().waitFor();

  let isScrolling = true;
  async function keepCalling(): Promise<void> {
    while (isScrolling) {
      const [{ code }] = await Promise.all([soap.send('G110', active[0]), sleep(CALL_INTERVAL)]);
      assert.equal(code, 'SUCCESS');
    }
  }
  const scrolling = page.evaluate(scrollUpAndDown, duration).finally(() => {
    isScrolling = false;
  });
  const [{ frames, tops, travelled }] = await Promise.all([scrolling, keepCalling()]);
  assert.ok(tops > 1 && travelled > 0, 'The page scrolled, and showed new calls.');
  const usual = percentile(frames, 0.95);
  return [
    {
      what: `Scrolling a log of ${whole(SENT * (copies + 1))} calls while ${1000 / CALL_INTERVAL} a second arrive`,
      measured: `95% of frames within ${whole(usual)} ms, longest ${whole(Math.max(...frames))}; ${tops - 1} updates`,
      target: `95% within ${LONGEST_FRAME} ms`,
      met: usual <= LONGEST_FRAME,
    },
  ];
};
