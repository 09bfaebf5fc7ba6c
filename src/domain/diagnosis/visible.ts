import { classOf } from './shape.ts';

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

/** The position in `sent` at which `held` begins. Letters that differ only by case or layout count as equal. */
function bestShift(sent: string[], held: string[]): number {
  const score = (shift: number): number =>
    held.reduce((sum, character, position) => {
      const other = sent[position + shift] ?? '';
      return sum + Number(other === character || (classOf(other) > 0 && classOf(other) === classOf(character)));
    }, 0);
  let best = { shift: 0, score: score(0) + 1 };
  for (let shift = 1 - held.length; shift < sent.length; shift += 1) {
    if (score(shift) > best.score) best = { shift, score: score(shift) };
  }
  return best.shift;
}

/** Marks the differences in both values. Without `heldText`, it marks only invisible characters. */
export function markDifferences(sentText: string, heldText?: string): { sent: Piece[]; held?: Piece[] } {
  const sent = [...sentText];
  if (heldText === undefined) return { sent: toPieces(sent, (position) => /\p{C}/u.test(sent[position] ?? '')) };
  const held = [...heldText];
  const shift = bestShift(sent, held);
  return {
    sent: toPieces(sent, (position) => sent[position] !== held[position - shift]),
    held: toPieces(held, (position) => held[position] !== sent[position + shift]),
  };
}
