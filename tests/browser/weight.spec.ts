import { loadSignInPage, SIGN_IN_SCRIPT_BYTES } from '../support/page-weight.ts';
import { expect, test } from './fixtures.ts';

test('the sign-in page loads at most 150 KB of script, and its files are compressed and cached permanently', async ({
  page,
  request,
}) => {
  const { responses, scripts, gzippedScriptBytes } = await loadSignInPage(page);
  expect(scripts.length).toBeGreaterThan(0);
  expect(gzippedScriptBytes).toBeLessThanOrEqual(SIGN_IN_SCRIPT_BYTES);
  for (const response of responses) {
    const headers = response.headers();
    expect(headers['cache-control'], response.url()).toBe('public, max-age=31536000, immutable');
    // The font format is already compressed.
    if (response.url().endsWith('.woff2')) continue;
    expect(headers['content-encoding'], response.url()).toMatch(/^(br|gzip)$/);
    expect(headers.vary, response.url()).toMatch(/accept-encoding/i);
  }
  // The page contains the file names, which change with each release, so it must not be cached.
  expect((await request.get('/login')).headers()['cache-control']).toBe('no-cache');
});
