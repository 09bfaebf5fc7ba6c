import { type KeyMap, typeWith } from '../keyboards/key-maps.ts';
import { IDENTIFIERS, type Label } from '../label.ts';
import type { Explanation } from './explanation.ts';
import { editsToFind } from './search-key.ts';
import { PACK_FIELDS } from './sent-code.ts';

const NHRN_IDENTIFIERS = ['710', '711', '712', '713', '714', '715', '716'];
/** One wrong character in this many is allowed, because the joined part may have a fault of its own. */
const CHARACTERS_PER_EDIT = 4;

export interface JoinedField extends Pick<Explanation, 'joined'> {
  description: string;
}

function joinedAsTyped(rest: string, label: Label, type: KeyMap): JoinedField | undefined {
  const written = (text: string): string => typeWith(type, text).toLowerCase();
  const isGs1 = label.scheme === 'GTIN';
  const national = isGs1 && NHRN_IDENTIFIERS.find((identifier) => rest.startsWith(written(identifier)));
  if (national && rest.length > national.length) return { description: `the NHRN, with AI ${national}` };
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
  const text = rest.toLowerCase();
  return joinedAsTyped(text, label, type) ?? joinedAsTyped(text, label, (character) => character);
}
