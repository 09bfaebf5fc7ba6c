// `npm test` makes a quick run: the main journey of each feature, with one accessibility inspection.
// `npm run test:services` and `npx playwright test` make a full run: every test, every step and every inspection.
import { test } from '@playwright/test';

export const IS_QUICK_RUN = process.env.QUICK_BROWSER_TESTS === '1';

/** Tags a test that the quick run leaves out, because it is slow or is not the main journey of a feature. */
export const FULL_RUN_ONLY = { tag: '@full-run-only' };

/** A step that the quick run leaves out. Later steps must not depend on it. */
export const fullRunStep = IS_QUICK_RUN ? test.step.skip : test.step;
