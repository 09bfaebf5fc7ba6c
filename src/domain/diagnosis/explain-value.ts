import type { PackCode } from '../gs1.ts';
import { IDENTIFIERS, type Label } from '../label.ts';
import { type Cause, MAX_CAUSES } from './causes.ts';
import type { LayoutPair } from './keyboard.ts';
import { classOf } from './shape.ts';
import { DOUBLE_TYPINGS, SIMPLE_TYPINGS, type Typing } from './typings.ts';
import { spellOut } from './visible.ts';

/** One possible way in which the pack's value (`held`) became the value in the request (`sent`). */
export interface Explanation {
  causes: Cause[];
  /** Every pair of layouts that fits. */
  layouts: LayoutPair[];
  notes: Partial<Record<Cause, string>>;
}

export interface Comparison {
  sent: string;
  held: string;
  /** The fewest characters that a truncated value needs in order to be recognised. */
  minLength: number;
  /** The pack whose other fields may have been appended to the value. */
  label?: Label;
  /** What stands before this value in the label's code. */
  identifier?: string;
}

export const NO_FAULT: Explanation[] = [{ causes: [], layouts: [], notes: {} }];
const NHRN_IDENTIFIERS = ['710', '711', '712', '713', '714', '715', '716'];
const ONLY_INVISIBLE = /^[\p{C}\p{Z}]*$/u;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** After an extra prefix, or for an appended field, a match of fewer characters could be a coincidence. */
const MIN_SIGNIFICANT_LENGTH = 5;

export function unescapeXml(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,5})|#x([\da-f]{1,4}));/gi, (_, name, decimal, hex) =>
    name ? (ENTITIES[name.toLowerCase()] ?? '') : String.fromCharCode(decimal ?? Number.parseInt(hex, 16)),
  );
}

/** Names the field with whose identifier `rest` begins, if what follows can be that field of this pack. */
function appendedField(rest: string, label: Label | undefined, { matches }: Typing): string | undefined {
  const startsWith = (identifier: string): boolean =>
    rest.startsWith(identifier) || [...identifier].every((digit, position) => matches(digit, rest.charAt(position)));
  if (!label) return undefined;
  const isGs1 = label.scheme === 'GTIN';
  const national = isGs1 && NHRN_IDENTIFIERS.find(startsWith);
  if (national && rest.length > national.length) return `the NHRN, with AI ${national}`;
  const found = Object.entries(IDENTIFIERS[label.scheme]).find(([field, identifier]) => {
    const value = label[field as keyof PackCode];
    const appended = [...rest.slice(identifier.length, identifier.length + value.length)];
    const fits = (character: string, position: number): boolean =>
      field === 'productCode'
        ? matches(value.charAt(position), character)
        : classOf(character) === classOf(value.charAt(position));
    // A single letter is too little to be taken for an identifier.
    return rest.length > 1 && startsWith(identifier) && appended.every(fits);
  });
  return found && `the field with ${isGs1 ? 'AI' : 'the identifier'} ${found[1]}`;
}

/** Matches `sent`, from `start`, with `held` without its first `zeros`. Then explains the text on either side. */
function align(comparison: Comparison, typing: Typing, start: number, zeros: number): Explanation | undefined {
  const { sent, held, minLength, label, identifier } = comparison;
  let length = 0;
  const longest = Math.min(held.length - zeros, sent.length - start);
  while (length < longest && typing.matches(held.charAt(zeros + length), sent.charAt(start + length))) length += 1;
  const isTruncated = zeros + length < held.length;
  if (isTruncated && length < (start > 0 ? Math.max(minLength, MIN_SIGNIFICANT_LENGTH) : minLength)) return undefined;
  const before = sent.slice(0, start);
  const rest = sent.slice(start + length);
  const appended = appendedField(rest, label, typing);
  // Without these checks, any wrong first or last character would be explained as one lost and one added character.
  if (zeros > 0 && start === zeros && !ONLY_INVISIBLE.test(before)) return undefined;
  if (isTruncated && !ONLY_INVISIBLE.test(rest) && !(appended && rest.length >= MIN_SIGNIFICANT_LENGTH))
    return undefined;

  const extras = [before && `"${spellOut(before)}" before it`, rest && !appended && `"${spellOut(rest)}" after it`];
  const notes: Explanation['notes'] = {};
  if (zeros > 0) notes.LEADING_ZEROS_LOST = '';
  if (isTruncated) notes.TRUNCATED = `${zeros + length} of ${held.length} characters arrived.`;
  if (appended) notes.MISSING_SEPARATOR = `"${spellOut(rest)}" is ${appended}.`;
  if (extras.some(Boolean)) notes.EXTRA_CHARACTERS = `The value has ${extras.filter(Boolean).join(' and ')}.`;
  if (identifier && [identifier, `(${identifier})`].some((written) => before.endsWith(written)))
    notes.EXTRA_CHARACTERS += ` ${identifier} is the identifier of this field, and is not part of its value.`;
  const causes = [...typing.causes, ...(Object.keys(notes) as Cause[])];
  return causes.length > MAX_CAUSES ? undefined : { causes, notes, layouts: typing.layouts ? [typing.layouts] : [] };
}

/** Keeps the explanations with the fewest causes, one for each combination of causes. */
export function simplest(explanations: Explanation[]): Explanation[] {
  const fewest = Math.min(MAX_CAUSES, ...explanations.map(({ causes }) => causes.length));
  const byCauses = new Map<string, Explanation>();
  for (const explanation of explanations.filter(({ causes }) => causes.length === fewest)) {
    const key = explanation.causes.join();
    const first = byCauses.get(key) ?? explanation;
    byCauses.set(key, { ...first, layouts: [...new Set([...first.layouts, ...explanation.layouts])] });
  }
  return [...byCauses.values()];
}

function explainAsTyped(comparison: Comparison): Explanation[] {
  const { sent, held, minLength } = comparison;
  if (sent === held) return NO_FAULT;
  const found: (Explanation | undefined)[] = [];
  for (let zeros = 0; zeros === 0 || held[zeros - 1] === '0'; zeros += 1) {
    for (let start = 0; start + minLength <= sent.length; start += 1) {
      for (const typing of SIMPLE_TYPINGS) {
        const explanation = align(comparison, typing, start, zeros);
        if (explanation) found.push(explanation);
      }
    }
  }
  if (sent.length === held.length && !found.some((explanation) => explanation?.causes.length === 1))
    found.push(...DOUBLE_TYPINGS.map((typing) => align(comparison, typing, 0, 0)));
  const best = simplest(found.filter((explanation) => explanation !== undefined));
  // Every inversion is also a change of case. The cause is unclear only if all the letters sent have the same case.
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

/** The simplest explanations of the difference. The list is empty if there is none. */
export function explainValue(comparison: Comparison): Explanation[] {
  const unescaped = unescapeXml(comparison.sent);
  const escapedTwice =
    unescaped === comparison.sent
      ? []
      : withCause('XML_ESCAPING', 'It was escaped twice.', explainAsTyped({ ...comparison, sent: unescaped }));
  return simplest([...explainAsTyped(comparison), ...escapedTwice]);
}
