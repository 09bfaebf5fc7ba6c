import { expect, test } from 'vitest';
import { examplesIn } from '../support/run-examples.ts';
import { pathOf } from '../support/soap-client.ts';
import { DAY, useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

async function reader(packCount) {
  const supplier = await portal.connectedSupplier();
  const set = await supplier.createSet({ packCount });
  const chapter = async (number) => (await supplier.get('/tutorials'))[number - 1].markdown;
  /** Loads the chapter again, sends one of its requests, and returns the request's serial number. */
  async function follow(number, step) {
    const { text, promised } = examplesIn(await chapter(number)).filter(({ lang }) => lang === 'xml')[step];
    const request = text.replace('YOUR-PASSWORD', supplier.soap.settings.password);
    const { xml } = await supplier.soap.post(pathOf('SinglePack'), request);
    for (const expected of promised) expect(xml, text).toContain(expected);
    return text.match(/sn="(.*)"/)[1];
  }
  return { supplier, set, chapter, follow };
}

test.each([1, 120])('chapter 7 works twice with a reload before each step, with %i active packs', async (packCount) => {
  const { chapter, follow } = await reader(packCount);
  for (const _round of [1, 2]) {
    await follow(6, 0);
    expect(await chapter(7)).not.toContain('already dispensed');
    const dispensed = await follow(7, 0);
    expect(await chapter(7)).toContain('already dispensed');
    expect(await follow(7, 1)).toBe(dispensed);
    for (const step of [2, 3, 4, 5]) await follow(7, step);
  }
});

test('the chapters take another pack when theirs cannot be used, and say so when none is left', async () => {
  const { supplier, set, chapter, follow } = await reader(2);
  const first = await follow(7, 0);
  await follow(6, 0);
  portal.advance(11 * DAY);
  const signedIn = await portal.signIn(supplier);
  expect((await signedIn.get('/tutorials'))[6].markdown).not.toContain(first);
  await portal.resetClock();
  await supplier.soap.send('G130', set.active[0]);
  expect(await chapter(6)).toContain('Reset packs');
});

test('each chapter keeps the number in its address, and has all its values filled in', async () => {
  const chapters = await (await portal.supplier()).get('/tutorials');
  expect(chapters.map(({ title }) => title)).toEqual([
    'The e-mails you receive',
    'Your client certificate',
    'Setting up a SOAP tool',
    'A first ping',
    'Changing the password',
    'Verifying a single pack',
    'Test packs, requests and responses',
    'The certificate in your code',
    'Simulate failures',
    'Renew password, terms and certificate',
    'Test in a pipeline',
    'A generated client in Java',
    'A generated client in C#',
    'A generated client in PHP',
  ]);
  for (const { title, markdown } of chapters) expect(markdown, title).not.toMatch(/\{\{\w/);
});

test('the chapters are written for a further user, but not for one of another company', async () => {
  const { supplier } = await reader(1);
  const { userId } = (await supplier.addSandboxUser({ name: 'Mine' })).settings;
  const text = JSON.stringify(await supplier.get(`/tutorials?userId=${userId}`));
  expect(text).toContain(`UserId>${userId}<`);
  expect(text).not.toContain(supplier.soap.settings.userId);
  const stranger = await portal.supplier();
  expect((await stranger.call('GET', `/tutorials?userId=${userId}`)).status).toBe(404);
});
