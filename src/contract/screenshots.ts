import { z } from 'zod';
import { protocolFileQuery, scanLabels } from './baseline.ts';
import { idParams, instant, line } from './fields.ts';
import { routes } from './route.ts';

export const SCREENSHOT_TYPES = ['image/png', 'image/jpeg'] as const;
export type ScreenshotType = (typeof SCREENSHOT_TYPES)[number];

export const MAX_SCREENSHOTS_OF_STEP = 5;
export const MAX_SCREENSHOT_BYTES = 5 * 1024 * 1024;
export const SCREENSHOT_TOO_LARGE = 'The screenshot is larger than 5 MB.';

const screenshot = z.object({
  id: z.string(),
  testCase: z.string().describe('A test case, or the name of a check'),
  step: z.string(),
  type: z.enum(SCREENSHOT_TYPES),
  size: z.int(),
  sha256: z.string(),
  scanLabels,
  flagged: z.boolean(),
  createdAt: instant,
});
export type ShownScreenshot = z.input<typeof screenshot>;

/** The name is built from values that the portal chose, so it is safe in a folder or an archive. */
export function screenshotFileName({
  testCase,
  step,
  sha256,
  type,
}: Pick<ShownScreenshot, 'testCase' | 'step' | 'sha256' | 'type'>): string {
  return `${testCase}-${step}-${sha256.slice(0, 12)}.${type === 'image/png' ? 'png' : 'jpg'}`;
}

export const screenshotRoutes = routes({
  list: {
    method: 'GET',
    path: '/baseline/package/:id/screenshots',
    summary: 'The screenshots for the current packs of a baseline package or practice run, oldest first',
    access: 'pipeline',
    topic: 'screenshots',
    params: idParams,
    response: z.array(screenshot),
  },
  add: {
    method: 'POST',
    path: '/baseline/package/:id/screenshots',
    summary: `Attach a PNG or JPEG of up to 5 MB to a step of a test case or check. A step can have ${MAX_SCREENSHOTS_OF_STEP}`,
    access: 'pipeline',
    params: idParams,
    multipart: true,
    body: z.object({
      testCase: line(20).toUpperCase(),
      step: line(10).toUpperCase(),
      file: z.file().min(1, 'The file is empty.').max(MAX_SCREENSHOT_BYTES, SCREENSHOT_TOO_LARGE),
    }),
    status: 201,
    response: screenshot,
  },
  file: {
    method: 'GET',
    path: '/baseline/screenshots/:id',
    summary: 'Download a screenshot. A flagged one needs `acknowledged=true`',
    access: 'pipeline',
    params: idParams,
    query: protocolFileQuery,
    response: 'file',
  },
  remove: {
    method: 'DELETE',
    path: '/baseline/screenshots/:id',
    summary: 'Remove a screenshot from its step. A submission that contains it keeps it',
    access: 'pipeline',
    params: idParams,
  },
  submitted: {
    method: 'GET',
    path: '/baseline/submissions/:id/screenshots',
    summary: 'The screenshots of a submission, oldest first',
    access: 'pipeline',
    params: idParams,
    response: z.array(screenshot),
  },
});

export const screenshotReviewRoutes = routes({
  submitted: {
    method: 'GET',
    path: '/console/submissions/:id/screenshots',
    summary: 'The screenshots of a submission, oldest first',
    access: 'reviewer',
    params: idParams,
    response: z.array(screenshot),
  },
  file: {
    method: 'GET',
    path: '/console/screenshots/:id',
    summary: 'Download a screenshot that a submission contains. A flagged one needs `acknowledged=true`',
    access: 'reviewer',
    params: idParams,
    query: protocolFileQuery,
    response: 'file',
  },
});
