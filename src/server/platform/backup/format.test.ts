import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { StartupError } from '../startup-error.ts';
import { decodeBackup, encodeBackup } from './format.ts';

const KEY = 'k'.repeat(32);
const start = { kind: 'start', schema: 1, release: '0.1.0', takenAt: '2026-01-01T00:00:00.000Z' };
const rows = (value) => ({ kind: 'rows', table: 't', columns: [{ name: 'c', values: [value, null] }] });
const end = { kind: 'end', sequences: [] };
const RECORDS = [start, rows('one'), rows('two'), end];

async function read(bytes) {
  const records = [];
  const source = { size: bytes.length, read: async (at, length) => bytes.subarray(at, at + length) };
  for await (const record of decodeBackup(source, KEY)) records.push(record);
  return records;
}

test('a backup reads as it was written, and shows none of it', async () => {
  const bytes = await buffer(encodeBackup(RECORDS, KEY));
  expect(await read(bytes)).toEqual(RECORDS);
  expect(bytes.includes(KEY) || bytes.includes('one')).toBe(false);
});

test('every cut, every changed byte and any addition is refused, and never blamed on the key', async () => {
  const bytes = await buffer(encodeBackup(RECORDS, KEY));
  for (let at = 0; at < bytes.length; at += 1) {
    await expect(read(bytes.subarray(0, at))).rejects.toThrow(/cut off/);
    await expect(read(Buffer.from(bytes).fill(bytes[at] ^ 0x40, at, at + 1))).rejects.toThrow(/damaged/);
  }
  await expect(read(Buffer.concat([bytes, Buffer.from('\n')]))).rejects.toThrow(/altered/);
});

test('records cannot be dropped, swapped, or taken from another backup', async () => {
  const partsOf = async () => {
    const parts = [];
    for await (const part of encodeBackup(RECORDS, KEY)) parts.push(part);
    return parts;
  };
  const [[header, first, one, two, last], other] = [await partsOf(), await partsOf()];
  for (const middle of [[one], [two, one], [one, other[3]]])
    await expect(read(Buffer.concat([header, first, ...middle, last]))).rejects.toThrow(/altered/);
});

test.each([
  [[rows('one'), end]],
  [[start, start, end]],
  [[start, { ...rows('one'), columns: [] }, end]],
  [[start, { ...rows('one'), columns: [...rows('one').columns, { name: 'd', values: [] }] }, end]],
])('records in a shape that no backup has are refused: %j', async (records) => {
  await expect(read(await buffer(encodeBackup(records, KEY)))).rejects.toThrow(StartupError);
});
