// Explains what remains of a difference after the typing: characters that are missing, extra or wrong.
import type { Label } from '../label.ts';
import { type Alignment, align, type Prices, type Step } from './align.ts';
import type { Cause } from './causes.ts';
import { COSTS, type Explanation, NO_FAULT } from './explanation.ts';
import { type JoinedField, joinedField } from './joined-field.ts';
import type { Typing } from './typings.ts';
import { spellOut } from './visible.ts';

export interface Comparison {
  sent: string;
  held: string;
  /** The fewest characters that a truncated value needs in order to be recognised. */
  minLength: number;
  maxEdits?: number;
  /** The pack whose other fields may have been joined to the value. */
  label?: Label;
  /** What stands before this value in the label's code. */
  identifier?: string;
}

export interface Edits {
  explanation: Explanation;
  /** The number of single characters that were lost, added, changed or swapped. */
  count: number;
  /** The number of characters that arrived. */
  matched: number;
}

/** So many matching characters are no coincidence, whatever else is wrong. */
export const CERTAIN_LENGTH = 10;
/** After an extra prefix, or for a joined field, a match of fewer characters could be a coincidence. */
const MIN_SIGNIFICANT_LENGTH = 5;
const MAX_EDITS = 4;
/** The price of each occurrence of a cause that can affect many characters. */
const SMALL = 3;

const LOOKALIKES = ['O0', 'o0', 'Il', 'I1', 'l1'].flatMap(([a = '', b = '']) => [[a, b] as const, [b, a] as const]);
const INVISIBLE = /^[\p{C}\p{Z}]*$/u;
const SYMBOL = /[^\p{L}\p{N}]/u;
const EDIT_CAUSES = {
  lost: 'CHARACTER_LOST',
  added: 'CHARACTER_ADDED',
  changed: 'CHARACTER_CHANGED',
  swapped: 'CHARACTERS_SWAPPED',
} as const;

const quoted = (characters: string[]): string => `"${spellOut(characters.join(''))}"`;

/** One value after one typing, beside the text that was sent. */
class Difference {
  readonly #held: string[];
  readonly #sent: string[];
  readonly #clearSuffixes: boolean[] = [];
  #lookalikes: Map<string, string> | undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly typing: Typing,
  ) {
    this.#held = [...typing.typed];
    this.#sent = [...comparison.sent];
  }

  explain(budget: number): Edits | undefined {
    const compared = this.typing.ignoresCase ? this.#sent.map((each) => each.toLowerCase()) : this.#sent;
    // The prices count extra characters at both ends twice, but they are one cause.
    const allowance = this.#sent.length >= this.#held.length + 2 ? COSTS.cause : 0;
    const alignment = align(this.#held, compared, this.#prices(), budget + allowance);
    return alignment && this.#describe(alignment);
  }

  #prices(): Prices {
    const zeros = /^0*/.exec(this.comparison.held)?.[0].length ?? 0;
    return {
      start: (held, sent) => (held > zeros ? Infinity : COSTS.cause * (Math.sign(held) + Math.sign(sent))),
      end: (held, sent) => this.#priceOfEnd(held, sent),
      change: (held, sent) => (this.#looksAlike(held, sent) ? SMALL : COSTS.edit),
      lose: (held) => (SYMBOL.test(held) ? SMALL : COSTS.edit),
      // A key that repeats is likelier than a prefix or suffix that happens to equal its neighbour.
      add: (at) =>
        INVISIBLE.test(this.#sent[at] ?? '') || this.#sent[at] === this.#sent[at - 1] ? COSTS.cause - 1 : COSTS.edit,
      swap: COSTS.edit,
    };
  }

  #priceOfEnd(held: number, sent: number): number {
    const [missing, extra] = [this.#held.length - held, this.#sent.length - sent];
    if (missing === 0) return extra > 0 ? COSTS.cause : 0;
    if (held < this.comparison.minLength) return Infinity;
    if (extra === 0) return COSTS.cause;
    // Otherwise any wrong ending would be explained as a cut and a suffix.
    if (this.#isClearSuffix(sent)) return 2 * COSTS.cause;
    return extra > 2 && extra !== missing && held >= CERTAIN_LENGTH ? 2 * COSTS.edit + 1 : Infinity;
  }

  #isClearSuffix(sent: number): boolean {
    this.#clearSuffixes[sent] ??=
      INVISIBLE.test(this.#sent.slice(sent).join('')) ||
      (this.#sent.length - sent >= MIN_SIGNIFICANT_LENGTH && this.#joinedFrom(sent) !== undefined);
    return this.#clearSuffixes[sent];
  }

  /** The characters may have been confused before or after the typing. */
  #looksAlike(held: string, sent: string): boolean {
    const { type, ignoresCase } = this.typing;
    if (!this.#lookalikes) {
      this.#lookalikes = new Map();
      const typed = LOOKALIKES.map(([a, b]) => [type(a), type(b)] as const);
      const plain = LOOKALIKES.map((pair) => pair.map((each) => (ignoresCase ? each.toLowerCase() : each)));
      for (const [a = '', b] of [...typed, ...plain]) this.#lookalikes.set(a, (this.#lookalikes.get(a) ?? '') + b);
    }
    return this.#lookalikes.get(held)?.includes(ignoresCase ? sent.toLowerCase() : sent) === true;
  }

  #joinedFrom(sent: number): JoinedField | undefined {
    const { label } = this.comparison;
    return label && joinedField(this.#sent.slice(sent).join(''), label, this.typing.type);
  }

  #describe(alignment: Alignment): Edits | undefined {
    const { minLength, maxEdits = MAX_EDITS } = this.comparison;
    const { start, steps, end } = alignment;
    const symbols = steps.filter(({ kind, held }) => kind === 'lost' && SYMBOL.test(this.#held[held] ?? ''));
    const areStripped = symbols.length > 1 || !SYMBOL.test(this.#sent.slice(start.sent, end.sent).join(''));
    const { notes, joined } = this.#describeEnds(alignment);
    const edits: Step[] = [];
    let matched = 0;
    for (const step of steps) {
      const [held = '', sent = ''] = [this.#held[step.held], this.#sent[step.sent]];
      const isLookalike = step.kind === 'changed' && this.#looksAlike(held, sent);
      matched += step.kind === 'swapped' ? 2 : Number(step.kind === 'same' || isLookalike);
      if (isLookalike) notes.LOOKALIKE_CHARACTER = '';
      else if (areStripped && symbols.includes(step)) notes.SYMBOLS_REMOVED = '';
      else if (step.kind === 'added' && INVISIBLE.test(sent)) notes.EXTRA_CHARACTERS ??= '';
      else if (step.kind !== 'same') edits.push(step);
    }
    const shortest = Math.min(this.#held.length, Math.max(minLength, start.sent > 0 ? MIN_SIGNIFICANT_LENGTH : 0));
    if (edits.length > maxEdits || matched < Math.min(CERTAIN_LENGTH, shortest + 2 * edits.length)) return undefined;
    const cost = Object.keys(notes).length * COSTS.cause + edits.length * COSTS.edit;
    for (const step of edits) {
      const cause = EDIT_CAUSES[step.kind as keyof typeof EDIT_CAUSES];
      notes[cause] = [notes[cause], this.#describeEdit(step)].filter(Boolean).join(' ');
    }
    const causes = Object.keys(notes) as Cause[];
    return { explanation: { ...NO_FAULT, causes, cost, notes, joined }, count: edits.length, matched };
  }

  #describeEnds({ start, end }: Alignment): Pick<Explanation, 'notes' | 'joined'> {
    const { identifier } = this.comparison;
    const [before, rest] = [this.#sent.slice(0, start.sent), this.#sent.slice(end.sent)];
    const next = rest.length > 0 ? this.#joinedFrom(end.sent) : undefined;
    const extras = [
      before.length > 0 && `${quoted(before)} before it`,
      rest.length > 0 && !next && `${quoted(rest)} after it`,
    ].filter(Boolean);
    const notes: Explanation['notes'] = {};
    if (start.held > 0) notes.LEADING_ZEROS_LOST = '';
    if (end.held < this.#held.length) notes.TRUNCATED = `${end.held} of ${this.#held.length} characters arrived.`;
    if (next) notes.MISSING_SEPARATOR = next.note;
    if (extras.length > 0) notes.EXTRA_CHARACTERS = `The value has ${extras.join(' and ')}.`;
    if (identifier && [identifier, `(${identifier})`].some((written) => before.join('').endsWith(written)))
      notes.EXTRA_CHARACTERS += ` ${identifier} is the identifier of this field, and is not part of its value.`;
    return { notes, joined: next?.joined };
  }

  #describeEdit({ kind, held, sent }: Step): string {
    const printed = [...this.comparison.held];
    const [own, arrived] = [quoted(printed.slice(held, held + 1)), quoted(this.#sent.slice(sent, sent + 1))];
    if (kind === 'lost') return `Character ${held + 1}, ${own}, is missing.`;
    if (kind === 'changed') return `Character ${held + 1}, ${own}, arrived as ${arrived}.`;
    if (kind === 'swapped') return `Characters ${held + 1} and ${held + 2} changed places.`;
    return this.#sent[sent] === this.#sent[sent - 1]
      ? `${arrived} arrived twice.`
      : `${arrived} was added after character ${held}.`;
  }
}

/** Gives undefined if too little of the value arrived, or if the explanation would cost more than `budget`. */
export function explainEdits(comparison: Comparison, typing: Typing, budget: number): Edits | undefined {
  const { sent } = comparison;
  if (typing.typed === (typing.ignoresCase ? sent.toLowerCase() : sent))
    return sent ? { explanation: NO_FAULT, count: 0, matched: sent.length } : undefined;
  return budget < COSTS.cause ? undefined : new Difference(comparison, typing).explain(budget);
}
