// What a pack's Data Matrix holds. A GTIN is in a GS1 code, and a PPN in a code of ISO/IEC 15434, format 06.
import type { PackCode } from './gs1.ts';

export const SCHEMES = ['GTIN', 'PPN'] as const;
export type Scheme = (typeof SCHEMES)[number];

export interface Label extends PackCode {
  scheme: Scheme;
  /** The national healthcare reimbursement number. Only a GS1 code can hold one. */
  nhrn?: string | undefined;
}

/** What all batches of a product have in common. */
export interface Product {
  productCode: string;
  scheme: Scheme;
  nhrn: string | null;
}

/** Adds what the label takes from its product. A forged product is not among `products`, and has a GTIN. */
export function labelOf(code: PackCode, products: readonly Product[]): Label {
  const { productCode, batchId, expiryDate, serialNumber } = code;
  const { scheme = 'GTIN', nhrn } = products.find((product) => product.productCode === productCode) ?? {};
  return { scheme, productCode, batchId, expiryDate, serialNumber, ...(nhrn && { nhrn }) };
}

export const GROUP_SEPARATOR = '\u001d';
export const RECORD_SEPARATOR = '\u001e';
export const END_OF_TRANSMISSION = '\u0004';
/** A PPN code starts with these two, with a record separator between them. */
export const PPN_HEADER = { mark: '[)>', format: '06' } as const;

/** The identifier that stands before each value. */
export const IDENTIFIERS: Record<Scheme, Record<keyof PackCode, string>> = {
  GTIN: { productCode: '01', expiryDate: '17', batchId: '10', serialNumber: '21' },
  PPN: { productCode: '9N', serialNumber: 'S', batchId: '1T', expiryDate: 'D' },
};
/** Each country has its own identifier for the NHRN. This one is Portugal's. */
export const NHRN_IDENTIFIER = '714';

/** The texts between the code's group separators. A GS1 field of fixed length needs no separator after it. */
export function partsOf(label: Label): string[] {
  const field = (name: keyof PackCode): string => IDENTIFIERS[label.scheme][name] + label[name];
  if (label.scheme === 'PPN')
    return [field('productCode'), field('serialNumber'), field('batchId'), field('expiryDate')];
  const national = label.nhrn ? [NHRN_IDENTIFIER + label.nhrn] : [];
  return [field('productCode') + field('expiryDate') + field('batchId'), field('serialNumber'), ...national];
}

/** The characters that a scanner on a serial port gives, without a symbology prefix. */
export function scanOf(scheme: Scheme, parts: readonly string[]): string {
  if (scheme === 'GTIN') return parts.join(GROUP_SEPARATOR);
  const header = PPN_HEADER.mark + RECORD_SEPARATOR + PPN_HEADER.format;
  return [header, ...parts].join(GROUP_SEPARATOR) + RECORD_SEPARATOR + END_OF_TRANSMISSION;
}

/** Options for bwip-js. FNC1 in the first position marks a code as a GS1 DataMatrix. */
export function dataMatrixOptions(
  scheme: Scheme,
  parts: readonly string[],
): { bcid: string; text: string; parsefnc: boolean } {
  if (scheme === 'GTIN') return { bcid: 'datamatrix', text: `^FNC1${parts.join('^FNC1')}`, parsefnc: true };
  return { bcid: 'datamatrix', text: scanOf(scheme, parts), parsefnc: false };
}

/** The same options, for the code that gives this scan. */
export function dataMatrixOfScan(scan: string): ReturnType<typeof dataMatrixOptions> {
  return scan.startsWith(PPN_HEADER.mark)
    ? { bcid: 'datamatrix', text: scan, parsefnc: false }
    : dataMatrixOptions('GTIN', scan.split(GROUP_SEPARATOR));
}
