import { expect, test } from 'vitest';
import { detectFileType } from './detect-file-type.ts';

const typeOf = async (start: string) => (await detectFileType(Buffer.from(`${start}%PDF-1.7\n%%EOF\n`)))?.ext;

test.each(['', '\n', '\r\n\r\n', ' \t', '\ufeff\r\n'])('a PDF may have %j before its header', async (start) => {
  expect(await typeOf(start)).toBe('pdf');
});

test('a file with other text before the header, or with a late header, is not a PDF', async () => {
  for (const start of ['<html>', '#!/bin/sh\n', '\n'.repeat(1024)]) expect(await typeOf(start)).toBeUndefined();
});
