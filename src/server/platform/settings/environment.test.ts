import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { readEnvironment } from './environment.ts';

const folder = mkdtempSync(join(tmpdir(), 'nmvs-test-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function read(text, encoding = 'utf8') {
  writeFileSync(join(folder, '.env'), text, encoding);
  return readEnvironment(join(folder, '.env'));
}

test.each(['   ', '\t', '  # an indented comment', "# it's off: A=b", '# a#b', 'a stray line', 'EMPTY='])(
  'the setting after the line %j is read',
  (line) => {
    for (const [end, encoding] of [
      ['\n', 'utf8'],
      ['\r\n', 'utf16le'],
    ]) {
      const text = ['\ufeffPORT=1', line, 'DATABASE_URL=postgres://db/x', line, '  export HOST = ::1  '].join(end);
      expect(read(text, encoding)).toMatchObject({ PORT: '1', DATABASE_URL: 'postgres://db/x', HOST: '::1' });
    }
  },
);

test.each([
  ["SECRET_KEY='ab#cd'", 'ab#cd'],
  ['SECRET_KEY="ab#cd"# a comment', 'ab#cd'],
  ['SECRET_KEY=ab # a comment, #1', 'ab'],
  ['PORT=1#a comment\nOTHER=a#b\nSECRET_KEY=ab', 'ab'],
])('%j gives the key %j', (text, key) => {
  expect(read(text).SECRET_KEY).toBe(key);
});

test('a # that would truncate a value is refused in one sentence, unless the environment overrides the value', () => {
  for (const value of ['s3cret#tail', '#s3cret', 's3cret#'])
    expect(() => read(`SECRET_KEY=${value}`)).toThrow(/^SECRET_KEY in \.env has a # .* to keep that key[^.]*\.$/);
  for (const name of ['NEW_SECRET_KEY', 'DATABASE_URL', 'SMTP_URL', 'DATA_DIR'])
    expect(() => read(`${name}=s3cret#tail`)).toThrow(new RegExp(`^${name} in .env has a # (?!.*s3cret)`));
  vi.stubEnv('SECRET_KEY', 'whole');
  expect(read('SECRET_KEY=s3cret#tail').SECRET_KEY).toBe('whole');
});
