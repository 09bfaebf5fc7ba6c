import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withGuideTables } from './guide-tables.ts';

test('the interface guide’s tables are current (npx vitest run guide-tables --update rewrites them)', async () => {
  const guide = `${import.meta.dirname}/../../docs/interface.md`;
  const current = withGuideTables(readFileSync(guide, 'utf8'));
  expect(current).toContain('| dispense | SUPPLIED | G120 | G121 | G122 | G123 | G125 | G127 | yes |');
  await expect(current).toMatchFileSnapshot(guide);
});
