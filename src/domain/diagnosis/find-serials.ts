import { decodings } from './decode.ts';
import { keysBeforeLayouts, searchKey } from './search-key.ts';
import { PACK_FIELDS, type SentCode, sentValue } from './sent-code.ts';
import { MIN_SERIAL_PART_LENGTH, type SerialIndex, toWanted } from './serial-index.ts';

const MOST_CANDIDATES = 3;
/** A serial that lacks no more characters than this is almost surely the one that was meant. */
const SURE = 1;
/** A shorter value in another field can only be that field's own value, or too little of a serial. */
const MIN_LENGTH_ELSEWHERE = 9;

/** The serial may have been sent in any field. */
function textsToSearch(sent: SentCode): string[] {
  return PACK_FIELDS.flatMap((field) => {
    const value = sentValue(sent, field) ?? '';
    const isSerial = field === 'serialNumber';
    const minLength = isSerial ? MIN_SERIAL_PART_LENGTH : MIN_LENGTH_ELSEWHERE;
    if (value.length < minLength || (!isSerial && /^\d*$/.test(value))) return [];
    return decodings(value).map(({ text }) => text);
  });
}

/** The serial numbers that the code may have come from, the most similar first. */
export function findSerials(sent: SentCode, indexes: readonly SerialIndex[]): string[] {
  const texts = textsToSearch(sent);
  const found = new Map<string, number>();
  // Undoing every layout is the slow part, and is seldom needed.
  for (const keysOf of [(text: string) => [searchKey(text)], keysBeforeLayouts]) {
    for (const wanted of [...new Set(texts.flatMap(keysOf))].map(toWanted))
      for (const index of indexes) index.search(wanted, found);
    if ([...found.values()].some((missing) => missing <= SURE)) break;
  }
  return [...found]
    .sort(([, a], [, b]) => a - b)
    .slice(0, MOST_CANDIDATES)
    .map(([serial]) => serial);
}
