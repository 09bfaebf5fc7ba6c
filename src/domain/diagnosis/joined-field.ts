import { type KeyMap, typeWith } from '../keyboards/key-maps.ts';
import { GROUP_SEPARATOR, IDENTIFIERS, type Label } from '../label.ts';
import type { Explanation } from './explanation.ts';
import { editsToFind } from './search-key.ts';
import { PACK_FIELDS } from './sent-code.ts';
import { spellOut } from './visible.ts';

const NHRN_IDENTIFIERS = ['710', '711', '712', '713', '714', '715', '716'];
const PRODUCTION_DATE = /^11\d\d(0[1-9]|1[0-2])[0-3]\d/;
/** One wrong character in this many is allowed, because the joined part may have a fault of its own. */
const CHARACTERS_PER_EDIT = 4;

/** What scanners and software make of the separator: its name, its number from Alt+029, or another character. */
const SEPARATOR = /^(?:[<[{(]\w{2,4}[>\]})]|\\(?:x|u00)1d|%1d|&#(?:29|x1d);|\^]|0{1,2}29|[^\da-z])/i;
/** After a character that only may be a separator, a shorter match could be a coincidence. */
const MIN_LENGTH_AFTER_SEPARATOR = 5;

export interface JoinedField extends Pick<Explanation, 'joined'> {
  note: string;
}

type Match = Pick<Explanation, 'joined'> & { description: string };

function joinedAsTyped(rest: string, label: Label, type: KeyMap): Match | undefined {
  const written = (text: string): string => typeWith(type, text).toLowerCase();
  const isGs1 = label.scheme === 'GTIN';
  const national = isGs1 && NHRN_IDENTIFIERS.find((identifier) => rest.startsWith(written(identifier)));
  if (national && rest.length > national.length) return { description: `the NHRN, with AI ${national}` };
  if (isGs1 && PRODUCTION_DATE.test(rest)) return { description: 'the production date, with AI 11' };
  for (const field of PACK_FIELDS) {
    const identifier = IDENTIFIERS[label.scheme][field];
    // A single letter is too little to be taken for an identifier.
    if (rest.length < 2 || !rest.startsWith(written(identifier))) continue;
    const part = rest.slice(identifier.length, identifier.length + label[field].length);
    const start = written(label[field]).slice(0, part.length + 1);
    if (editsToFind(part, start) > Math.floor(part.length / CHARACTERS_PER_EDIT)) continue;
    const description = `the field with ${isGs1 ? 'AI' : 'the identifier'} ${identifier}`;
    return { description, joined: { field, length: part.length } };
  }
  return undefined;
}

/** Names the field with whose identifier `rest` begins, if what follows can be that field of this pack. */
export function joinedField(rest: string, label: Label, type: KeyMap): JoinedField | undefined {
  const matchOf = (text: string): Match | undefined =>
    joinedAsTyped(text.toLowerCase(), label, type) ?? joinedAsTyped(text.toLowerCase(), label, (each) => each);
  const direct = matchOf(rest);
  if (direct) return { joined: direct.joined, note: `"${spellOut(rest)}" is ${direct.description}.` };
  const separator = SEPARATOR.exec(rest)?.[0] ?? '';
  const field = rest.slice(separator.length);
  const match = separator && field.length >= MIN_LENGTH_AFTER_SEPARATOR && matchOf(field);
  if (!match) return undefined;
  const ofSeparator =
    separator === GROUP_SEPARATOR
      ? 'The separator before it arrived, but the software did not split the code there.'
      : `The separator before it arrived as "${spellOut(separator)}".`;
  return { joined: match.joined, note: `"${spellOut(field)}" is ${match.description}. ${ofSeparator}` };
}
