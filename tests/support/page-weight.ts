import { gzipSync } from 'node:zlib';

export const SIGN_IN_SCRIPT_BYTES = 150_000;

/** Opens the sign-in page, and returns what it loads from /assets until the network is quiet. */
export async function loadSignInPage(page) {
  const responses = [];
  page.on('response', (response) => response.url().includes('/assets/') && responses.push(response));
  await page.goto('/login');
  await page.getByRole('button', { name: 'Sign in', exact: true }).waitFor();
  await page.waitForLoadState('networkidle');
  const scripts = responses.filter((response) => response.url().endsWith('.js'));
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body(), { level: 9 }).length));
  return { responses, scripts, gzippedScriptBytes: sizes.reduce((sum, size) => sum + size, 0) };
}
