import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CAUSE_NAMES } from './causes.ts';
import { HABITS } from './summarise.ts';

test('docs/diagnosis.md has a line for every cause and habit', () => {
  const guide = readFileSync(`${import.meta.dirname}/../../../docs/diagnosis.md`, 'utf8');
  expect([...CAUSE_NAMES, ...HABITS].filter((name) => !guide.includes(`\`${name}\``))).toEqual([]);
});
