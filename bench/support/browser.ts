import { chromium, type Page } from '@playwright/test';
import { ensureBrowser } from '../../scripts/browser.mjs';
import { atEnd } from './clean-up.ts';

export async function openPage(baseURL: string): Promise<Page> {
  const browser = await chromium.launch({ executablePath: await ensureBrowser() });
  atEnd(() => browser.close());
  return browser.newPage({ baseURL, viewport: { width: 1280, height: 720 } });
}
