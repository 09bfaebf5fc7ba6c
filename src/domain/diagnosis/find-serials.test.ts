import { expect, test } from 'vitest';
import { seededRandom, unrelated } from '../../../bench/generate-faults.ts';
import { withRandomEdits } from '../../../bench/random-edits.ts';
import { KEYBOARD_NAMES, retype } from '../../../tests/support/windows-keyboards.ts';
import { issueBatches, issuePack } from '../test-data.ts';
import { explainPack } from './explain-pack.ts';
import { findSerials } from './find-serials.ts';
import { SerialIndex } from './serial-index.ts';

const dice = seededRandom(20);
const issuer = { random: dice.below, now: new Date('2027-03-15') };
const batches = issueBatches(issuer);
const labels = Array.from({ length: 20_000 }, (_, position) => ({
  ...issuePack(position % 10 ? 'ACTIVE' : 'ACTIVE_SPECIAL_CHARACTERS', position, batches, issuer),
  scheme: 'GTIN',
}));
const bySerial = new Map(labels.map((label) => [label.serialNumber, label]));
const index = new SerialIndex(labels.length);
for (const { serialNumber } of labels) index.add(serialNumber);

const meantBy = (sent) =>
  explainPack(
    sent,
    findSerials(sent, [index]).map((serial) => bySerial.get(serial)),
  )?.label;

test('a pack is found after any two edits of its serial number', () => {
  const missed = labels
    .slice(0, 300)
    .map((label) => [label, withRandomEdits(label, 2, 'serial', dice)])
    .filter(([label, sent]) => meantBy(sent) !== label);
  expect(missed).toEqual([]);
});

test('a pack is found after any layout has typed its serial number, even if a character was then lost', () => {
  const missed = KEYBOARD_NAMES.filter((computer, place) => {
    const label = labels[place];
    const typed = retype(label.serialNumber, 'US', computer);
    return meantBy({ ...label, serialNumber: typed.slice(0, 6) + typed.slice(7) }) !== label;
  });
  expect(missed).toEqual([]);
});

test('a pack is found by a serial number that is mostly in the batch field', () => {
  const { batchId, serialNumber } = labels[1];
  const joined = `${batchId}21${serialNumber}`;
  expect(meantBy({ ...labels[1], batchId: joined.slice(0, 20), serialNumber: joined.slice(20) })).toBe(labels[1]);
});

test('an unrelated serial number is not taken for a pack', () => {
  expect(labels.slice(0, 1000).filter((label) => meantBy(unrelated(label, dice)))).toEqual([]);
});
