// Finds out what a scanner has sent: check codes, whole or damaged, and the codes of other packs.
import { editsToFind, keysBeforeLayouts, searchKey } from '../diagnosis/search-key.ts';
import { splitDeadKeys } from '../keyboards/dead-keys.ts';
import { type LayoutPair, typeWith } from '../keyboards/key-maps.ts';
import { GROUP_SEPARATOR } from '../label.ts';
import { CHECK_CODES } from './check-codes.ts';
import { restoreControls } from './control-characters.ts';
import { type Frame, readFrame } from './read-frame.ts';
import { layoutsHidingGtin, type PackScan, readPackCode } from './read-pack-code.ts';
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

export interface UnknownScan {
  kind: 'unknown';
  text: string;
  /** The pairs of layouts with which a pack's code would arrive as this text. */
  layouts: LayoutPair[];
}

export type Arrival = Scan | DamagedScan | PackScan | UnknownScan;

export const LONGEST_SCAN = 1000;
const MAX_SCANS = 12;
/** A substitute for a separator is a character, or the name of a key. */
const LONGEST_SEPARATOR = 12;
/** On a line of its own, a text of this length is another scan. */
const SHORTEST_SCAN = 8;
/** A scanner's prefix or suffix can be this long. */
const LONGEST_AFFIX = 20;
/** So many letters and digits of a check code are a part of that code. */
const SHORTEST_PART = 20;
/** A damaged code may have one wrong letter or digit in this many. */
const CHARACTERS_PER_EDIT = 16;

const visibleLength = (text: string): number => text.replace(/<[\w+]+>|\p{Cc}/gu, '').length;
const isOwnLine = (text: string): boolean => visibleLength(text) >= SHORTEST_SCAN;
/** For a text that touches a check code. The short barcodes of products consist of digits. */
const isOwnScan = (text: string): boolean => visibleLength(text) > LONGEST_AFFIX || /\d{8}/.test(text);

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

const CODE_KEYS = CHECK_CODES.map(({ parts }) => searchKey(parts.join('')));

/** The check code that the text resembles, or of which it is a part. */
function findDamagedCode(text: string): number | undefined {
  const keys = [searchKey(text), ...keysBeforeLayouts(text)];
  const similar = CODE_KEYS.findIndex((wanted) => {
    const allowed = Math.floor(wanted.length / CHARACTERS_PER_EDIT);
    return keys.some((key) => key.length + allowed >= wanted.length && editsToFind(wanted, key) <= allowed);
  });
  if (similar >= 0) return similar;
  // Undoing another layout than the true one loses characters.
  const needed = Math.max(SHORTEST_PART, ...keys.map(({ length }) => length));
  const parts = keys.filter(({ length }) => length === needed);
  const codes = CODE_KEYS.flatMap((whole, code) => (parts.some((part) => whole.includes(part)) ? code : []));
  // Two of the codes begin alike.
  return codes.length === 1 ? codes[0] : undefined;
}

function readOther(text: string): Arrival {
  const code = findDamagedCode(text);
  if (code !== undefined) return { kind: 'damaged', code, text };
  return readPackCode(text) ?? { kind: 'unknown', text, layouts: layoutsHidingGtin(text) };
}

function readOthers(text: string): Arrival[] {
  const lines = text.split(/[\r\n]+/, MAX_SCANS).filter((line) => line.trim() !== '');
  return lines.map(readOther);
}

/** Separates a check code's prefix from the scans before it. */
function splitBefore(text: string): { earlier: string; before: string } {
  const [, lines = '', lastLine = ''] = /^(.*[\r\n])?(.*)$/s.exec(text) ?? [];
  if (isOwnScan(lastLine)) return { earlier: text, before: '' };
  return isOwnLine(lines) ? { earlier: lines, before: lastLine } : { earlier: '', before: text };
}

/** Separates a check code's suffix from the scans after it. */
function splitAfter(text: string): { after: string; later: string } {
  const [, suffix = '', lineEnd = '', lines = ''] = /^([^\r\n\t]*)([\r\n\t]*)(.*)$/s.exec(text) ?? [];
  if (!isOwnScan(suffix))
    return isOwnLine(lines) ? { after: suffix + lineEnd, later: lines } : { after: text, later: '' };
  // "Start of text" belongs to the next scan.
  const [controls = ''] = /^(?:(?!\cB)\p{Cc})*/u.exec(text) ?? [];
  return { after: controls, later: text.slice(controls.length) };
}

function readAll(text: string, room: number): Arrival[] {
  if (room === 0 || !text) return [];
  const scan = findCheckCode(text);
  if (!scan) return readOthers(text);
  const [{ earlier, before }, { after, later }] = [splitBefore(scan.before), splitAfter(scan.after)];
  return [...readOthers(earlier), { ...scan, before, after }, ...readAll(later, room - 1)];
}

/** The text holds several scans if they followed each other quickly, or if it is the log of a serial port. */
export function readScans(arrived: string): Arrival[] {
  return readAll(restoreControls(arrived.slice(0, LONGEST_SCAN)), MAX_SCANS);
}
