import { splitDeadKeys } from '../keyboards/dead-keys.ts';
import { CERTAIN_LENGTH, type Comparison, type Edits, explainEdits } from './explain-edits.ts';
import { COST_MARGIN, COSTS, combine, type Explanation, likeliest, NO_FAULT, UNEXPLAINED } from './explanation.ts';
import { searchKey } from './search-key.ts';
import { FAULT_COUNTS, type Typing, typingsOf } from './typings.ts';

/** With more causes or edits than this, almost any value could be explained. */
const MAX_CAUSES = 2;
const MAX_NAMED_EDITS = 2;
/** One edit can hide so much of a typing's likeness. */
const LIKENESS_MARGIN = 3;
/** Each typing is aligned with the whole text. This bounds that work, so a longer text gets fewer typings. */
const CHARACTERS_PER_ROUND = 240;
const MAX_COST = COSTS.unknown + COSTS.cause;

function isCredible({ causes }: Explanation, { count, matched }: Edits): boolean {
  // A scanner that types too fast loses any number of characters.
  if (count > MAX_NAMED_EDITS) return causes.join() === 'CHARACTER_LOST';
  return causes.length <= MAX_CAUSES + Number(matched >= CERTAIN_LENGTH && count < MAX_NAMED_EDITS);
}

/** A quick measure of how well a typing fits: how many of its characters, and pairs of neighbours, were sent. */
function likeness({ typed, ignoresCase }: Typing, sent: string): number {
  const text = ignoresCase ? sent.toLowerCase() : sent;
  let count = 0;
  for (let at = 0; at < typed.length; at += 1) {
    if (text.includes(typed.charAt(at))) count += at > 0 && text.includes(typed.slice(at - 1, at + 1)) ? 2 : 1;
  }
  return count;
}

/** Then the value is the same, however many of its symbols were replaced. */
function hasAllLettersAndDigits({ sent, held }: Comparison): boolean {
  const key = searchKey(held);
  return key.length >= CERTAIN_LENGTH && searchKey(sent).includes(key);
}

/**
 * The likeliest explanations of the difference. The list is empty if the sent value does not resemble the other.
 * It holds `UNEXPLAINED` if the value does, but no cause is credible.
 */
export function explainValue(comparison: Comparison): Explanation[] {
  const { sent, held } = comparison;
  if (sent === held) return [NO_FAULT];
  const found: Explanation[] = [];
  let budget = MAX_COST;
  let bestFit = -1;
  for (const faultCount of FAULT_COUNTS) {
    if (faultCount * COSTS.cause > budget) break;
    const typings = typingsOf(held, faultCount).map((typing) => {
      const arrived = splitDeadKeys(sent, typing.typed, typing.deadKeys);
      return { typing, arrived, fit: likeness(typing, arrived) };
    });
    // A further fault must bring the value nearer to what was sent.
    const needed = Math.max(bestFit + 1, ...typings.map(({ fit }) => fit - LIKENESS_MARGIN));
    const promising = typings.filter(({ fit }) => fit >= needed).sort((a, b) => b.fit - a.fit);
    for (const { typing, arrived, fit } of promising.slice(0, Math.ceil(CHARACTERS_PER_ROUND / (sent.length + 1)))) {
      bestFit = Math.max(bestFit, fit);
      const edits = explainEdits({ ...comparison, sent: arrived }, typing, budget - typing.explanation.cost);
      if (!edits) continue;
      const explanation = combine(typing.explanation, edits.explanation);
      if (isCredible(explanation, edits)) found.push(explanation);
      else if (edits.matched >= CERTAIN_LENGTH) found.push(UNEXPLAINED);
      budget = Math.min(budget, explanation.cost + COST_MARGIN);
    }
  }
  if (found.length === 0) return hasAllLettersAndDigits(comparison) ? [UNEXPLAINED] : [];
  const best = likeliest(found);
  // Every inversion is also a change of case. The cause is unclear only if all the letters sent have the same case.
  const isInverted =
    best.some(({ causes }) => causes.includes('CASE_INVERTED')) && /[a-z]/.test(sent) && /[A-Z]/.test(sent);
  return best.filter(({ causes }) => !(isInverted && causes.includes('CASE_CHANGED')));
}
