const isBlank = (value: unknown): boolean => value === undefined || value === null || value === '';
const hasParts = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || value?.constructor === Object;

/** Whether two values of a form look the same to its user. An emptied field equals one that was never filled. */
export function isSameInput(a: unknown, b: unknown): boolean {
  if (hasParts(a) || hasParts(b)) {
    const [first, second] = [hasParts(a) ? a : {}, hasParts(b) ? b : {}];
    return Object.keys({ ...first, ...second }).every((key) => isSameInput(first[key], second[key]));
  }
  return a === b || (isBlank(a) && isBlank(b));
}

type Values = Record<string, unknown>;

/** A stored value that changed while the form was open. */
export interface Difference {
  name: string;
  before: unknown;
  now: unknown;
  /** The user has typed a third value into this field. */
  isContested: boolean;
}

export function findDifferences(opened: Values, stored: Values, typed: Values): Difference[] {
  return Object.keys({ ...opened, ...stored })
    .filter((name) => !isSameInput(opened[name], stored[name]))
    .map((name) => ({
      name,
      before: opened[name],
      now: stored[name],
      isContested: !isSameInput(typed[name], opened[name]) && !isSameInput(typed[name], stored[name]),
    }));
}

/** Returns the stored values, with the user's value in each field that the user has changed. */
export function mergeInput(opened: Values, stored: Values, typed: Values): Values {
  const changed = Object.entries(typed).filter(([name, value]) => !isSameInput(value, opened[name]));
  return { ...stored, ...Object.fromEntries(changed) };
}

const SHARED_RUN = 4;

/** Replaces each long run of lines that the other text has too, in the same order, by an ellipsis. */
function shortenShared(lines: string[], others: string[]): string {
  const runAt = (text: string[], index: number): string => text.slice(index, index + SHARED_RUN).join('\n');
  const runs = new Set(others.map((_, index) => runAt(others, index)));
  const isShared = lines.map((_, index) => index + SHARED_RUN <= lines.length && runs.has(runAt(lines, index)));
  // The first and the last lines of a run stay, so that a moved block can be seen.
  return lines
    .flatMap((line, index) => {
      if (!isShared[index - 1]) return line;
      return isShared[index - 2] ? [] : '…';
    })
    .join('\n')
    .trim();
}

/** Leaves out most of the lines that two texts have in common. */
export function changedLines(before: string, now: string): [before: string, now: string] {
  const [first, second] = [before.split('\n'), now.split('\n')];
  const shared = Math.min(first.length, second.length);
  let [start, end] = [0, 0];
  while (start < shared && first[start] === second[start]) start++;
  while (start + end < shared && first.at(-1 - end) === second.at(-1 - end)) end++;
  const [old, current] = [first.slice(start, first.length - end), second.slice(start, second.length - end)];
  return [shortenShared(old, current), shortenShared(current, old)];
}
