import type { LinkNode, ListNode, TextNode } from './nodes.ts';

// What plain text and paper must spell out, because no browser does it for them.

export function listMarker({ start }: ListNode, index: number): string {
  return start === undefined ? '•' : `${start + index}.`;
}

/** The words of a link and then its address, unless the words already are the address. */
export function withAddress({ url, words }: LinkNode): TextNode[] {
  const shown = words.map(({ text }) => text).join('');
  const isShown = ['', 'https://', 'mailto:', 'tel:'].some(
    (start) => URL.canParse(start + shown) && new URL(start + shown).href === url,
  );
  return isShown ? words : [...words, { kind: 'text', text: ` (${url})`, struck: words.every(({ struck }) => struck) }];
}
