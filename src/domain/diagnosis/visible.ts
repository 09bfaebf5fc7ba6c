import { align } from './align.ts';

const CONTROL_NAMES =
  'NUL SOH STX ETX EOT ENQ ACK BEL BS TAB LF VT FF CR SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US'.split(
    ' ',
  );
const OTHER_NAMES: Record<string, string> = {
  ' ': 'space',
  '\u00a0': 'no-break space',
  '\u200b': 'zero-width space',
  '\ufeff': 'byte-order mark',
};

function invisibleName(character: string): string | undefined {
  if (!/[\p{C}\p{Z}]/u.test(character)) return undefined;
  const code = character.codePointAt(0) ?? 0;
  if (code < CONTROL_NAMES.length) return `${CONTROL_NAMES[code]}, ASCII ${code}`;
  return OTHER_NAMES[character] ?? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

export function spellOut(text: string): string {
  return text.replace(/[\p{C}\p{Z}]/gu, (character) => `[${invisibleName(character)}]`);
}

/** A sequence of visible characters, or the name of one invisible character. */
export interface Piece {
  text: string;
  differs: boolean;
  invisible: boolean;
}

function toPieces(characters: string[], differs: (position: number) => boolean): Piece[] {
  const pieces: Piece[] = [];
  for (const [position, character] of characters.entries()) {
    const name = invisibleName(character);
    const piece = { text: name ?? character, differs: differs(position), invisible: name !== undefined };
    const last = pieces.at(-1);
    if (last && !last.invisible && !piece.invisible && last.differs === piece.differs) last.text += piece.text;
    else pieces.push(piece);
  }
  return pieces;
}

/** Marks the differences in both values. Without `heldText`, it marks only invisible characters. */
export function markDifferences(sentText: string, heldText?: string): { sent: Piece[]; held?: Piece[] } {
  const sent = [...sentText];
  if (heldText === undefined) return { sent: toPieces(sent, (position) => /\p{C}/u.test(sent[position] ?? '')) };
  const held = [...heldText];
  // A prefix or suffix is cheap, so that the value is marked as one piece and not spread over the extra characters.
  const prices = {
    start: (inHeld: number, inSent: number) => (inHeld > 0 ? Infinity : Math.sign(inSent)),
    end: (inHeld: number, inSent: number) => (inHeld < held.length ? Infinity : Math.sign(sent.length - inSent)),
    change: (own: string, arrived: string) => (own.toLowerCase() === arrived.toLowerCase() ? 0.2 : 1),
    lose: () => 1.1,
    add: () => 1.1,
    swap: 1.5,
  };
  const same = align(held, sent, prices, Number.MAX_VALUE)?.steps.filter(({ kind }) => kind === 'same') ?? [];
  return {
    sent: toPieces(sent, (position) => !same.some((step) => step.sent === position)),
    held: toPieces(held, (position) => !same.some((step) => step.held === position)),
  };
}
