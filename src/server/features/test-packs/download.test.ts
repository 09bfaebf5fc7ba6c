import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { tableRenderers } from './download.ts';

test('no cell of a CSV file can start a formula', async () => {
  const { csv } = tableRenderers(() => Readable.from([[['=1+1', '+1', '-1', '@a', 'a=1']]]));
  expect(await text(csv())).toBe("'=1+1,'+1,'-1,'@a,a=1\r\n");
});
