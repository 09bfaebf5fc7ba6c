import type { PackCode } from '../gs1.ts';
import { type Cause, MOST_CAUSES } from './causes.ts';
import type { LayoutPair } from './keyboard.ts';
import { classOf } from './shape.ts';
import { DOUBLE_TYPINGS, SIMPLE_TYPINGS, type Typing } from './typings.ts';
import { spellOut } from './visible.ts';

/** One account of how the value held became the value sent. */
export interface Explanation {
  causes: Cause[];
  /** Every pair of layouts that fits. */
  layouts: LayoutPair[];
  notes: Partial<Record<Cause, string>>;
}

export interface Comparison {
  sent: string;
  held: string;
  /** The fewest characters of a cut value that still show what it was. */
  shortest: number;
  /** The pack whose other fields may have been glued on. */
  label?: PackCode;
}

export const IDENTIFIERS = { productCode: '01', expiryDate: '17', batchId: '10', serialNumber: '21' } as const;
const ONLY_INVISIBLE = /^[\p{C}\p{Z}]*$/u;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** Behind a stray prefix or before a glued field, less than this is chance. */
const TELLING_LENGTH = 5;

export function unescapeXml(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,5})|#x([\da-f]{1,4}));/gi, (_, name, decimal, hex) =>
    name ? (ENTITIES[name.toLowerCase()] ?? '') : String.fromCharCode(decimal ?? Number.parseInt(hex, 16)),
  );
}

/** The GS1 identifier with which `rest` begins, if what follows can be that field of this pack. */
function gluedField(rest: string, label: PackCode | undefined, { gives }: Typing): string | undefined {
  const startsWith = (identifier: string): boolean =>
    rest.startsWith(identifier) || [...identifier].every((digit, place) => gives(digit, rest.charAt(place)));
  if (!label) return undefined;
  const national = ['710', '711', '712', '713', '714', '715', '716'].find(startsWith);
  if (national && rest.length > national.length) return national;
  return Object.entries(IDENTIFIERS).find(([field, identifier]) => {
    const value = label[field as keyof PackCode];
    const glued = [...rest.slice(2, 2 + value.length)];
    const fits = (character: string, place: number): boolean =>
      field === 'productCode'
        ? gives(value.charAt(place), character)
        : classOf(character) === classOf(value.charAt(place));
    return startsWith(identifier) && glued.every(fits);
  })?.[1];
}

/** Reads `sent` from `start` as the value held without its first `zeros`, and accounts for what is left on either side. */
function align(comparison: Comparison, typing: Typing, start: number, zeros: number): Explanation | undefined {
  const { sent, held, shortest, label } = comparison;
  let length = 0;
  const longest = Math.min(held.length - zeros, sent.length - start);
  while (length < longest && typing.gives(held.charAt(zeros + length), sent.charAt(start + length))) length += 1;
  const isCut = zeros + length < held.length;
  if (isCut && length < (start > 0 ? Math.max(shortest, TELLING_LENGTH) : shortest)) return undefined;
  const before = sent.slice(0, start);
  const rest = sent.slice(start + length);
  const glued = gluedField(rest, label, typing);
  // Otherwise any wrong first or last character would pass for one that was lost and one that was added.
  if (zeros > 0 && start === zeros && !ONLY_INVISIBLE.test(before)) return undefined;
  if (isCut && !ONLY_INVISIBLE.test(rest) && !(glued && rest.length >= TELLING_LENGTH)) return undefined;

  const extras = [before && `"${spellOut(before)}" before it`, rest && !glued && `"${spellOut(rest)}" after it`];
  const notes: Explanation['notes'] = {};
  if (zeros > 0) notes.LEADING_ZEROS_LOST = '';
  if (isCut) notes.TRUNCATED = `${zeros + length} of ${held.length} characters arrived.`;
  if (glued) notes.MISSING_SEPARATOR = `"${spellOut(rest)}" is the field with AI ${glued}.`;
  if (extras.some(Boolean)) notes.EXTRA_CHARACTERS = `The value has ${extras.filter(Boolean).join(' and ')}.`;
  const causes = [...typing.causes, ...(Object.keys(notes) as Cause[])];
  return causes.length > MOST_CAUSES ? undefined : { causes, notes, layouts: typing.layouts ? [typing.layouts] : [] };
}

/** Those with the fewest causes, one for each set of causes. */
export function simplest(explanations: Explanation[]): Explanation[] {
  const fewest = Math.min(MOST_CAUSES, ...explanations.map(({ causes }) => causes.length));
  const byCauses = new Map<string, Explanation>();
  for (const explanation of explanations.filter(({ causes }) => causes.length === fewest)) {
    const key = explanation.causes.join();
    const first = byCauses.get(key) ?? explanation;
    byCauses.set(key, { ...first, layouts: [...new Set([...first.layouts, ...explanation.layouts])] });
  }
  return [...byCauses.values()];
}

function explainAsTyped(comparison: Comparison): Explanation[] {
  const { sent, held, shortest } = comparison;
  if (sent === held) return [{ causes: [], layouts: [], notes: {} }];
  const found: (Explanation | undefined)[] = [];
  for (let zeros = 0; zeros === 0 || held[zeros - 1] === '0'; zeros += 1) {
    for (let start = 0; start + shortest <= sent.length; start += 1) {
      for (const typing of SIMPLE_TYPINGS) {
        const explanation = align(comparison, typing, start, zeros);
        if (explanation) found.push(explanation);
      }
    }
  }
  if (sent.length === held.length && !found.some((explanation) => explanation?.causes.length === 1))
    found.push(...DOUBLE_TYPINGS.map((typing) => align(comparison, typing, 0, 0)));
  const best = simplest(found.filter((explanation) => explanation !== undefined));
  // Every inversion is also a change of case, but only a value all in one case leaves that in doubt.
  const isInverted =
    best.some(({ causes }) => causes.includes('CASE_INVERTED')) && /[a-z]/.test(sent) && /[A-Z]/.test(sent);
  return best.filter(({ causes }) => !(isInverted && causes.includes('CASE_CHANGED')));
}

export function withCause(cause: Cause, note: string, explanations: Explanation[]): Explanation[] {
  return explanations.map((explanation) => ({
    ...explanation,
    causes: [cause, ...explanation.causes],
    notes: { ...explanation.notes, [cause]: note },
  }));
}

/** The simplest accounts of the difference, or none. */
export function explainValue(comparison: Comparison): Explanation[] {
  const unescaped = unescapeXml(comparison.sent);
  const escapedTwice =
    unescaped === comparison.sent
      ? []
      : withCause('XML_ESCAPING', 'It was escaped twice.', explainAsTyped({ ...comparison, sent: unescaped }));
  return simplest([...explainAsTyped(comparison), ...escapedTwice]);
}
