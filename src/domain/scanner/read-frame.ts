import { END_OF_TRANSMISSION, PPN_HEADER, RECORD_SEPARATOR } from '../label.ts';

/** What arrived for the characters around the fields of a PPN code. A text is empty if nothing arrived. */
export interface Frame {
  hasHeader: boolean;
  recordSeparator: string;
  endMark: string;
}

interface Surroundings {
  before: string;
  after: string;
}

const withoutEnd = (text: string, end: string): string =>
  text.endsWith(end) ? text.slice(0, text.length - end.length) : text;

/** Some layouts type the header's first character with AltGr or as a dead key, so it may be lost. */
function readHeader(text: string, type: (text: string) => string): { before: string; inner: string } | undefined {
  const [bracket, mark, format] = [
    type(PPN_HEADER.mark.charAt(0)),
    type(PPN_HEADER.mark.slice(1)),
    type(PPN_HEADER.format),
  ];
  const start = text.lastIndexOf(mark);
  if (start < 0 || !text.endsWith(format)) return undefined;
  return { before: withoutEnd(text.slice(0, start), bracket), inner: text.slice(start + mark.length, -format.length) };
}

/** Takes the frame out of the texts before and after the fields. What remains was added by the scanner. */
export function readFrame(
  { before, separator, after }: Surroundings & { separator: string },
  type: (text: string) => string,
): Surroundings & { frame: Frame } {
  const header = readHeader(withoutEnd(before, separator), type);
  const inHeader = header?.inner ?? RECORD_SEPARATOR;
  const recordSeparator = after.startsWith(inHeader) ? inHeader : '';
  const rest = after.slice(recordSeparator.length);
  // A scanner that replaces one control character replaces the other too.
  const isReplaced = recordSeparator !== '' && recordSeparator !== RECORD_SEPARATOR;
  const substitute = isReplaced ? rest.replace(/[\t\r\n].*/s, '') : '';
  const endMark = rest.startsWith(END_OF_TRANSMISSION) ? END_OF_TRANSMISSION : substitute;
  return {
    before: header?.before ?? withoutEnd(before, separator),
    after: rest.slice(endMark.length),
    frame: { hasHeader: header !== undefined, recordSeparator, endMark },
  };
}
