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

/** Leaves out the lines at the start and at the end that two texts have in common. */
export function changedLines(before: string, now: string): [before: string, now: string] {
  const [first, second] = [before.split('\n'), now.split('\n')];
  const shared = Math.min(first.length, second.length);
  let [start, end] = [0, 0];
  while (start < shared && first[start] === second[start]) start++;
  while (start + end < shared && first.at(-1 - end) === second.at(-1 - end)) end++;
  const middle = (lines: string[]): string =>
    lines
      .slice(start, lines.length - end)
      .join('\n')
      .trim();
  return [middle(first), middle(second)];
}
