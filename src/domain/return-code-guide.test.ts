import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { returnCodeAnswers, returnCodeGuide } from './return-code-guide.ts';
import { isGivenByRules, NOTIFICATION_NAMES, PUBLISHED_REASONS, RETURN_CODE_NAMES } from './return-codes.ts';

const read = (path) => readFileSync(`${import.meta.dirname}/../../${path}`, 'utf8');
const items = [...read('content/return-codes.md').matchAll(/^## (.+) \{#(.+)\}\n\n([^#]+)/gm)].map(
  ([, title, guid, content]) => ({ title, guid, content: content.trim() }),
);

test('every code has an answer that says whether only a condition gives it, and no advice is left out', () => {
  const answers = new Map(returnCodeAnswers(items).map(({ guid, content }) => [guid, content]));
  for (const code of RETURN_CODE_NAMES)
    expect(answers.get(code).includes('only a condition gives this code'), code).toBe(!isGivenByRules(code));
  expect(items.filter(({ guid }) => !answers.has(guid))).toEqual([]);
  expect(answers.get('NMVS_FE_AU_09')).toContain(answers.get('family-FE_AU'));
});

test('the guide names every code, notification and reason', () => {
  const guide = returnCodeGuide(items);
  const names = [...RETURN_CODE_NAMES, ...NOTIFICATION_NAMES, ...PUBLISHED_REASONS];
  expect(names.filter((name) => !guide.includes(name))).toEqual([]);
});

test('the codes that the guide credits to the rules are those that the rules name', () => {
  const sandbox = readdirSync(`${import.meta.dirname}/../server/sandbox`, { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => `src/server/sandbox/${name}`);
  const source = ['src/domain/decide.ts', 'src/domain/admission.ts', ...sandbox].map(read).join();
  expect(RETURN_CODE_NAMES.filter((code) => source.includes(`'${code}'`))).toEqual(
    RETURN_CODE_NAMES.filter(isGivenByRules),
  );
});
