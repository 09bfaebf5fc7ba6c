import type { Scheme } from '../label.ts';
import { ppnOf } from '../ppn.ts';

export interface CheckCode {
  title: string;
  scheme: Scheme;
  /** The texts between the code's separators. */
  parts: string[];
}

/** Together, the GS1 codes use every character that GS1 allows. */
export const CHECK_CODES: CheckCode[] = [
  {
    title: 'Letters',
    scheme: 'GTIN',
    parts: ['01095212345432131729110010abcdefghijklmNOPQRST', '21nopqrstuvwxyzUVWXYZ'],
  },
  {
    title: 'Capitals and digits',
    scheme: 'GTIN',
    parts: ['010952123454321321ABCDEFGHIJKLMyz', '100123456789Aq17291100'],
  },
  { title: 'Punctuation', scheme: 'GTIN', parts: ['01095212345432131729110010Zy!"%&\'()*+,9', '21Aq-./:;<=>?_7'] },
  { title: 'PPN', scheme: 'PPN', parts: [`9N${ppnOf('91234560')}`, 'SAqmWyz07', '1TLOT-7_Z', 'D291100'] },
];

/** The places in `CHECK_CODES` of the codes that every scanner must read. */
export const REQUIRED_CODES = CHECK_CODES.flatMap(({ scheme }, code) => (scheme === 'GTIN' ? code : []));

/** As people count them: "code 3", or "codes 1 and 2". */
export function nameCodes(codes: readonly number[]): string {
  const numbers = [...new Set(codes)].sort().map((code) => String(code + 1));
  return `${numbers.length > 1 ? 'codes' : 'code'} ${new Intl.ListFormat('en-GB').format(numbers)}`;
}
