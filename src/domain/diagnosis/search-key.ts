// A search key is what stays of a value under the most common faults: a changed case, swapped Y and Z, characters that
// look alike, and lost symbols.
import { keyboardsFor } from '../keyboards/key-maps.ts';
import { ALPHANUMERIC } from '../random.ts';

const SAME: Record<string, string> = { o: '0', i: '1', l: '1', z: 'y' };

export function searchKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\da-z]/g, '')
    .replace(/[oilz]/g, (letter) => SAME[letter] ?? letter);
}

/** For each way of typing: from a character that arrived, in lower case, back to its part of the search key. */
function listUndoings(): Map<string, string>[] {
  const keyboards = [...keyboardsFor(ALPHANUMERIC), ...keyboardsFor(ALPHANUMERIC, { capsLock: true })];
  const keys = Array.from(ALPHANUMERIC, searchKey);
  const undoings = keyboards.map(
    ({ type }) => new Map(Array.from(ALPHANUMERIC, (each, index) => [type(each).toLowerCase(), keys[index] ?? ''])),
  );
  return [...new Map(undoings.map((undoing) => [[...undoing].join(), undoing])).values()];
}

let undoings: Map<string, string>[] | undefined;

/** The search keys that the text has if a wrong keyboard layout is undone, for every layout. */
export function keysBeforeLayouts(text: string): string[] {
  undoings ??= listUndoings();
  // A dead key has put its accent on the next letter.
  const characters = Array.from(text.toLowerCase(), (each) => [each, each.normalize('NFD').charAt(0)] as const);
  const keys = undoings.map((undoing) => {
    let key = '';
    for (const [character, letter] of characters) key += undoing.get(character) ?? undoing.get(letter) ?? '';
    return key;
  });
  return [...new Set(keys)];
}

/** The fewest edits that turn `wanted` into some part of `text`. Swapping two neighbours is one edit. */
export function editsToFind(wanted: string, text: string): number {
  let older = new Array<number>(text.length + 1).fill(0);
  let above = older;
  for (let w = 1; w <= wanted.length; w += 1) {
    const row = [w];
    for (let t = 1; t <= text.length; t += 1) {
      const isSwap = w > 1 && t > 1 && wanted[w - 1] === text[t - 2] && wanted[w - 2] === text[t - 1];
      const ofGap = Math.min(above[t] as number, row[t - 1] as number, isSwap ? (older[t - 2] as number) : w) + 1;
      row.push(Math.min(ofGap, (above[t - 1] as number) + (wanted[w - 1] === text[t - 1] ? 0 : 1)));
    }
    older = above;
    above = row;
  }
  return Math.min(...above);
}
