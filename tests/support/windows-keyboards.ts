// Types text as Windows would. The keys are those of CLDR (see docs/keyboard-layouts-notice.txt), and no code is shared
// with the product.
import { readFileSync } from 'node:fs';

const KEYBOARDS: Record<string, { name: string; keys: string; composed: Record<string, string> }> = JSON.parse(
  readFileSync(new URL('windows-keyboards.json', import.meta.url), 'utf8'),
);
export const KEYBOARD_NAMES = Object.keys(KEYBOARDS);

/** The name under which the product knows the layout. */
export const productNameOf = (keyboard: string): string => KEYBOARDS[keyboard].name;

export function retype(text: string, scanner: string, computer: string): string {
  const { keys, composed } = KEYBOARDS[computer];
  let [typed, waiting] = ['', ''];
  for (const character of text) {
    const key = (character > ' ' && keys[KEYBOARDS[scanner].keys.indexOf(character)]) || character;
    if (key === '\0' && character !== '\0') continue;
    if (waiting) {
      const pair = composed[waiting].match(/../gu)?.find((each) => each[0] === key);
      [typed, waiting] = [typed + (pair?.[1] ?? waiting + key), ''];
    } else if (key in composed) waiting = key;
    else typed += key;
  }
  // A dead key at the end waits for a key that never comes.
  return typed;
}
