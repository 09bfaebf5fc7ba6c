// Compares names and versions as people write them.
import { foldText } from '../fold-text.ts';
import { FIELDS } from '../soap/field-types.ts';

const [, MAX_REPORTED_LENGTH] = FIELDS.softwareVersion.length ?? [];

function plain(text: string): string {
  return foldText(text.normalize('NFKC').replace(/\p{Cf}/gu, ''))
    .replace(/\s+/g, ' ')
    .trim();
}

/** A space between two digits is kept, because "1 2" is not "12". */
function withoutSpaces(text: string): string {
  return plain(text).replace(/(?<!\d) | (?!\d)/g, '');
}

export function isBlank(text: string): boolean {
  return plain(text) === '';
}

/** Ignores case, accents and spacing. A hyphen or an underscore counts as a space. */
export function isSameName(one: string, other: string): boolean {
  const comparable = (name: string): string => withoutSpaces(name.replace(/[\p{Pd}_]/gu, ' '));
  return comparable(one) === comparable(other);
}

/** Ignores case, accents, spacing, and a "v" or "version" in front. */
export function isSameVersion(one: string, other: string): boolean {
  const comparable = (version: string): string => withoutSpaces(version).replace(/^(version|ver|v)\.?(?=\d)/, '');
  return comparable(one) === comparable(other);
}

/**
 * A call has room for only ten characters of a version. A longer version may be cut there, after the last whole part
 * that fits, or before a suffix such as "-beta" or " build 7".
 */
export function callNamesVersion(reported: string, version: string): boolean {
  const fitting = [...version].slice(0, MAX_REPORTED_LENGTH).join('');
  if (isSameVersion(reported, version) || isSameVersion(reported, fitting)) return true;
  if (fitting === version) return false;
  return [...version.matchAll(/([^\p{L}\p{N}])[\p{L}\p{N}]*/gu)].some(
    ({ index, 0: nextPart, 1: separator }) =>
      isSameVersion(reported, version.slice(0, index)) &&
      (separator !== '.' || index + nextPart.length > fitting.length),
  );
}

/**
 * The interface versions in a text such as "v5", "5.0", "V50" or "4 and 5", sorted. Numbers that cannot be one, such as
 * a year or the 1.2 of SOAP, are left out.
 */
export function interfaceVersionsIn(text: string): string[] {
  const majors = [...plain(text).matchAll(/(\d+)(\.\d+)*/g)].flatMap(
    ([, number = '']) => /^0?([2-9])0?$/.exec(number)?.[1] ?? [],
  );
  return [...new Set(majors)].sort().map((major) => `v${major}`);
}
