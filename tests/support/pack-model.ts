import fc from 'fast-check';
import { expect } from 'vitest';
import { HOUR } from './test-portal.ts';

const SETS = { 2: 'SUPPLIED', 3: 'DESTROYED', 4: 'EXPORTED', 5: 'SAMPLE', 6: 'FREESAMPLE', 7: 'LOCKED', 8: 'STOLEN' };

/** The rules for a known pack, written from the interface's table and not from the product. Returns the code, with ! for an alert. */
function model(pack, { tens, undo, user, version, hour }) {
  const wanted = SETS[tens];
  if (!wanted) return 'SUCCESS';
  if (undo) {
    if (!pack.reason) return version === 'v4' ? 'NC_PCK_06' : 'NC_PCK_29';
    if (pack.reason !== wanted) return 'NC_PCK_06!';
    if (pack.user !== user) return 'NC_PCK_21!';
    if (wanted !== 'LOCKED' && hour - pack.hour > 240) return 'NC_PCK_20!';
    pack.reason = undefined;
    return 'SUCCESS';
  }
  if (pack.recalled) return version === 'v4' ? 'NC_PCK_22' : 'NC_PCK_30';
  if (!pack.reason) {
    Object.assign(pack, { reason: wanted, user, hour, dispensed: 1 });
    return 'SUCCESS';
  }
  if (pack.intermarket) return pack.reason === wanted ? 'NC_PCK_19!' : 'NC_PCK_27!';
  return wanted === 'SUPPLIED' && pack.reason === wanted && pack.user === user && ++pack.dispensed <= 3
    ? 'NC_PCK_23'
    : 'NC_PCK_22!';
}

const action = fc
  .record({ tens: fc.constantFrom(1, 2, 2, 2, 2, 2, 2, 3, 4, 5, 6, 7, 7, 8), undo: fc.boolean() })
  .map(({ tens, undo }) => ({ tens, undo: undo && ![1, 3, 8].includes(tens) }));
const packIndex = fc.constantFrom(0, 0, 1, 1, 2, 3);
const step = fc.record({
  user: fc.constantFrom(0, 0, 0, 1),
  version: fc.constantFrom('v4', 'v5'),
  wait: fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 0, 130),
  how: fc.constantFrom('single', 'single', 'bulk', 'mixed'),
  items: fc.array(fc.record({ action, index: packIndex }), { minLength: 1, maxLength: 5 }),
});

/** Two users send random operations, singly and in bulks, and each answer must match the model. Returns the codes seen. */
export async function playRandomOperations(portal, numRuns) {
  const supplier = await portal.connectedSupplier();
  const clients = [supplier.soap, await supplier.addSandboxUser()];
  const seen = new Set();

  async function play(steps) {
    await portal.resetClock();
    const set = await (await portal.signIn(supplier)).createSet({ packCount: 2 });
    const packs = [
      ...set.active,
      { ...set.of('INTERMARKET')[0], intermarket: true },
      { ...set.of('RECALLED')[0], recalled: true },
    ];
    let hour = 0;
    for (const { user, version, wait, how, items: drawn } of steps) {
      if (hour < 1000) portal.advance(wait * HOUR);
      if (hour < 1000) hour += wait;
      const items = { single: drawn.slice(0, 1), mixed: drawn, bulk: [0, 1].map((index) => ({ ...drawn[0], index })) }[
        how
      ];
      const code = ({ tens, undo }) => `G1${tens}${how === 'bulk' ? 5 + 2 * undo : Number(undo)}`;
      const sent = items.map(({ action, index }) => ({ ...packs[index], operation: code(action) }));
      const answers =
        how === 'single'
          ? [await clients[user].send(sent[0].operation, sent[0], { version })]
          : (await clients[user].bulk(how === 'mixed' ? 'G195' : sent[0].operation, sent, { version })).packs;
      const expected = items.map(({ action, index }) => [
        model(packs[index], { ...action, user, version, hour }),
        packs[index].reason ?? (packs[index].recalled && 'RECALLED'),
      ]);
      expect(answers.map(({ code, alert, reason }) => [code + (alert ? '!' : ''), reason])).toEqual(expected);
      for (const [result] of expected) seen.add(result);
    }
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 25 }), play), {
    seed: 2019,
    numRuns,
  });
  return [...seen].sort();
}
