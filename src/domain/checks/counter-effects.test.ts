import { expect, test } from 'vitest';
import { effectAtCounter } from './counter-effects.ts';
import { SHOWN_VALUES } from './names.ts';

test.each(SHOWN_VALUES)('each wrong report for the truth %s has a sentence of its own', (truth) => {
  const effects = SHOWN_VALUES.filter((shown) => shown !== truth).map((shown) => effectAtCounter(truth, shown));
  for (const effect of effects) expect(effect).toMatch(/^[A-Z].+\.$/);
  expect(new Set(effects).size).toBe(effects.length);
});

test('the right value has an effect only where an alert id can be missing', () => {
  expect(SHOWN_VALUES.filter((shown) => effectAtCounter(shown, shown))).toEqual(['UNKNOWN']);
});
