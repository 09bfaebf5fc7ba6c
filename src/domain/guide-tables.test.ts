import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withGuideTables } from './guide-tables.ts';

test.each([
  ['interface.md', '| dispense | SUPPLIED | G120 | G121 | G122 | G123 | G125 | G127 | yes |'],
  ['baseline.md', '| G195 Mixed bulk | pharmacy, hospital |'],
])('the tables of %s are current (npx vitest run guide-tables --update rewrites them)', async (name, row) => {
  const guide = `${import.meta.dirname}/../../docs/${name}`;
  const current = withGuideTables(readFileSync(guide, 'utf8'));
  expect(current).toContain(row);
  await expect(current).toMatchFileSnapshot(guide);
});
