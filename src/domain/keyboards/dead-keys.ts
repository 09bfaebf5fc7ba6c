import { foldText } from '../fold-text.ts';

const isAccented = (character: string, letter: string): boolean =>
  character.toLowerCase() !== letter.toLowerCase() && foldText(character) === foldText(letter);

/**
 * A dead key joins the next letter, so that ´ and a arrive as á. This takes them apart again in the text that
 * `arrived`, wherever `typed` has such a key. A dead key at the very end has not arrived yet, and is added.
 */
export function splitDeadKeys(arrived: string, typed: string, deadKeys: string): string {
  let text = arrived;
  for (let position = 0; deadKeys && position < typed.length; position += 1) {
    const [before, key, next] = [typed.charAt(position - 1), typed.charAt(position), typed.charAt(position + 1)];
    if (!deadKeys.includes(key)) continue;
    if (!next) return before && text.endsWith(before) ? text + key : text;
    if (!/\P{ASCII}/u.test(text)) continue;
    const joined = [...text.matchAll(/\P{ASCII}/gu)].find(
      ({ 0: letter, index }) => isAccented(letter, next) && (text[index - 1] === before || !typed.includes(letter)),
    );
    if (joined) text = text.slice(0, joined.index) + key + next + text.slice(joined.index + 1);
  }
  return text;
}
