// Finds out what a scanner has sent: check codes, whole or damaged, and the codes of other packs.
import { editsToFind, keysBeforeLayouts, searchKey } from '../diagnosis/search-key.ts';
import { splitDeadKeys } from '../keyboards/dead-keys.ts';
import { type LayoutPair, typeWith } from '../keyboards/key-maps.ts';
import { GROUP_SEPARATOR } from '../label.ts';
import { CHECK_CODES } from './check-codes.ts';
import { restoreControls } from './control-characters.ts';
import { type Frame, readFrame } from './read-frame.ts';
import { type PackScan, readPackCode } from './read-pack-code.ts';
import { allTypedCodes, type LetterCase, type TypedCode } from './typed-codes.ts';

/** What a scanner did to one of the check codes. */
export interface Scan {
  kind: 'check';
  code: number;
  letterCase: LetterCase;
  /** Every pair of layouts that fits. */
  layouts: LayoutPair[];
  before: string;
  /** Whether `before` ends with the barcode's AIM identifier. */
  hasCodeId: boolean;
  /** What arrived in place of a group separator. If they differ, it is the first wrong one. */
  separator: string;
  after: string;
  /** Only a PPN code has a frame. */
  frame?: Frame;
}

/** A check code with a difference that no known setting explains. */
export interface DamagedScan {
  kind: 'damaged';
  code: number;
  text: string;
}

export type Arrival = Scan | DamagedScan | PackScan | { kind: 'unknown'; text: string };

export const LONGEST_SCAN = 1000;
const MAX_SCANS = 12;
/** A substitute for a separator is a character, or the name of a key. */
const LONGEST_SEPARATOR = 12;
/** A prefix or suffix is shorter than this, so a longer text is a scan of its own. */
const SHORTEST_SCAN = 8;
/** A damaged code may have one wrong letter or digit in this many. */
const CHARACTERS_PER_EDIT = 16;

const isOwnScan = (text: string): boolean => text.replace(/<[\w+]+>|\p{Cc}/gu, '').length >= SHORTEST_SCAN;

/** The texts before, between and after the parts, or undefined if a part is missing. */
function gapsAround(arrived: string, { parts, deadKeys, anchor }: TypedCode): string[] | undefined {
  if (!arrived.includes(anchor)) return undefined;
  const text = splitDeadKeys(arrived, parts.join(GROUP_SEPARATOR), deadKeys);
  const gaps: string[] = [];
  let position = 0;
  for (const part of parts) {
    const start = text.indexOf(part, position);
    if (start < 0 || (gaps.length > 0 && start - position > LONGEST_SEPARATOR)) return undefined;
    gaps.push(text.slice(position, start));
    position = start + part.length;
  }
  return [...gaps, text.slice(position)];
}

/** Finds the first whole check code. `before` and `after` then hold all the rest of the text. */
function findCheckCode(text: string): Scan | undefined {
  const fits = allTypedCodes().flatMap((typed) => {
    const gaps = gapsAround(text, typed);
    return gaps ? [{ ...typed, gaps, start: gaps[0]?.length ?? 0, length: typed.parts.join('').length }] : [];
  });
  // A layout in which some key types nothing gives a shorter text, which also fits.
  const [first] = [...fits].sort((a, b) => a.start - b.start || b.length - a.length);
  if (!first) return undefined;
  const { code, letterCase, gaps, start, length } = first;
  const same = fits.filter((fit) => fit.start === start && fit.length === length && fit.letterCase === letterCase);
  const [before = '', after = ''] = [gaps[0], gaps.at(-1)];
  const separator = gaps.slice(1, -1).find((gap) => gap !== GROUP_SEPARATOR) ?? GROUP_SEPARATOR;
  const isPpn = CHECK_CODES[code]?.scheme === 'PPN';
  const readings = same.map(({ type, layouts }) => {
    const surroundings = { before, separator: gaps[1] ?? '', after };
    return { layouts, ends: isPpn ? readFrame(surroundings, (printed) => typeWith(type, printed)) : { before, after } };
  });
  // Layouts that type the fields alike may differ in the header of a PPN code.
  const [{ ends } = { ends: { before, after } }] = readings.sort((a, b) => a.ends.before.length - b.ends.before.length);
  const layouts = readings.flatMap((each) => (each.ends.before === ends.before ? each.layouts : []));
  // Each layout types the bracket of "]d2" differently.
  const hasCodeId = ['d1', 'd2'].some((id) =>
    [id, typeWith(first.type, id)].some((end) => ends.before.toLowerCase().endsWith(end.toLowerCase())),
  );
  return { kind: 'check', code, letterCase, layouts: [...new Set(layouts)], separator, hasCodeId, ...ends };
}

function readOther(text: string): Arrival {
  const keys = [searchKey(text), ...keysBeforeLayouts(text)];
  const code = CHECK_CODES.findIndex(({ parts }) => {
    const wanted = searchKey(parts.join(''));
    const allowed = Math.floor(wanted.length / CHARACTERS_PER_EDIT);
    return keys.some((key) => key.length + allowed >= wanted.length && editsToFind(wanted, key) <= allowed);
  });
  return code >= 0 ? { kind: 'damaged', code, text } : (readPackCode(text) ?? { kind: 'unknown', text });
}

function readOthers(text: string): Arrival[] {
  const lines = text.split(/[\r\n]+/, MAX_SCANS).filter((line) => line.trim() !== '');
  return lines.map(readOther);
}

function readAll(text: string, room: number): Arrival[] {
  const scan = room > 0 && text ? findCheckCode(text) : undefined;
  if (!scan) return room > 0 ? readOthers(text) : [];
  const [, lines = '', lastLine = ''] = /^(.*[\r\n])?(.*)$/s.exec(scan.before) ?? [];
  const earlier = isOwnScan(lastLine) ? scan.before : lines;
  const [, ending = '', next = ''] = /^(.{0,7}?[\r\n\t]+|\p{Cc}*)(.*)$/su.exec(scan.after) ?? [];
  const isFollowed = isOwnScan(next);
  const own = {
    before: isOwnScan(earlier) ? scan.before.slice(earlier.length) : scan.before,
    after: isFollowed ? ending : scan.after,
  };
  return [
    ...(isOwnScan(earlier) ? readOthers(earlier) : []),
    { ...scan, ...own },
    ...(isFollowed ? readAll(next, room - 1) : []),
  ];
}

/** The text holds several scans if they followed each other quickly, or if it is the log of a serial port. */
export function readScans(arrived: string): Arrival[] {
  return readAll(restoreControls(arrived.slice(0, LONGEST_SCAN)), MAX_SCANS);
}
