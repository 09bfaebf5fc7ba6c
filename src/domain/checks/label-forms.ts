// The forms in which real labels hold their four values. A parser that knows only one of them fails the others.
import type { Batch } from '../decide.ts';
import { type PackCode, toYymmdd } from '../gs1.ts';
import { GROUP_SEPARATOR as GS, partsOf, scanOf } from '../label.ts';
import { ALPHANUMERIC, DIGITS, randomText, UPPER_CASE } from '../random.ts';
import { type Issuer, issueBatches, newSerial } from '../test-data.ts';
import { after, DAY } from '../time.ts';

interface IssuedLabel {
  batch: Batch;
  serialNumber: string;
  scan: string;
}

interface LabelForm {
  instruction: string;
  issue(issuer: Issuer): IssuedLabel;
}

/** The most characters that a batch or a serial number can have. */
const LONGEST_VALUE = 20;

/** Each label has its own product, so a call still belongs to its step if batch and serial number were read wrongly. */
function gs1Label(
  issuer: Issuer,
  write: (pack: PackCode) => string,
  { serialNumber = newSerial(issuer.random, false), ...ofBatch }: Partial<Batch> & { serialNumber?: string } = {},
): IssuedLabel {
  const batch = { ...issueBatches(issuer).main, ...ofBatch };
  return { batch, serialNumber, scan: write({ ...batch, serialNumber }) };
}

const inUsualOrder = (pack: PackCode): string => scanOf('GTIN', partsOf({ ...pack, scheme: 'GTIN' }));

function inOrder(order: string, write: (pack: PackCode) => string): LabelForm {
  return { instruction: `The fields are in the order ${order}.`, issue: (issuer) => gs1Label(issuer, write) };
}

export const LABEL_FORMS: LabelForm[] = [
  inOrder(
    '01, 21, 10, 17',
    ({ productCode, serialNumber, batchId, expiryDate }) =>
      `01${productCode}21${serialNumber}${GS}10${batchId}${GS}17${expiryDate}`,
  ),
  inOrder(
    '01, 10, 17, 21',
    ({ productCode, serialNumber, batchId, expiryDate }) =>
      `01${productCode}10${batchId}${GS}17${expiryDate}21${serialNumber}`,
  ),
  inOrder(
    '01, 21, 17, 10',
    ({ productCode, serialNumber, batchId, expiryDate }) =>
      `01${productCode}21${serialNumber}${GS}17${expiryDate}10${batchId}`,
  ),
  {
    instruction: 'A production date (11) and a national number (710 to 714) stand between the fields.',
    issue(issuer) {
      const { random, now } = issuer;
      const nhrn = randomText(random, DIGITS, 7);
      const others = `11${toYymmdd(after(now, -60 * DAY))}71${random(5)}${nhrn}`;
      const write = ({ productCode, serialNumber, batchId, expiryDate }: PackCode): string =>
        `01${productCode}17${expiryDate}10${batchId}${GS}${others}${GS}21${serialNumber}`;
      return gs1Label(issuer, write, { nhrn });
    },
  },
  {
    instruction: 'The batch and the serial number contain the digits 10, 17 and 21.',
    issue(issuer) {
      const letters = (count: number): string => randomText(issuer.random, UPPER_CASE, count);
      return gs1Label(issuer, inUsualOrder, {
        batchId: `${letters(2)}1721${letters(2)}10${letters(1)}`,
        serialNumber: `${letters(3)}10${letters(3)}17${letters(3)}21${letters(2)}`,
      });
    },
  },
  {
    instruction: 'The batch and the serial number have 20 characters, and the serial number contains brackets.',
    issue(issuer) {
      const filled = (start: string): string =>
        start + randomText(issuer.random, ALPHANUMERIC, LONGEST_VALUE - start.length);
      return gs1Label(issuer, inUsualOrder, { batchId: filled('L'), serialNumber: filled('Ab(17)9') });
    },
  },
  {
    instruction: 'A separator follows every field, also those of fixed length and the last one.',
    issue: (issuer) =>
      gs1Label(
        issuer,
        ({ productCode, serialNumber, batchId, expiryDate }) =>
          `01${productCode}${GS}17${expiryDate}${GS}10${batchId}${GS}21${serialNumber}${GS}`,
      ),
  },
  {
    instruction: 'The pack has a PPN, in ISO/IEC 15434 format 06.',
    issue(issuer) {
      const batch = issueBatches(issuer).ppn;
      const serialNumber = newSerial(issuer.random, false);
      return { batch, serialNumber, scan: scanOf('PPN', partsOf({ ...batch, serialNumber, nhrn: undefined })) };
    },
  },
];
