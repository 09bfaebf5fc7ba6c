import { spellOut } from '../diagnosis/visible.ts';
import { describeLayouts } from '../keyboards/describe-layouts.ts';
import { isMismatch } from '../keyboards/key-maps.ts';
import { END_OF_TRANSMISSION, GROUP_SEPARATOR, PPN_HEADER, RECORD_SEPARATOR } from '../label.ts';
import { nameCodes, REQUIRED_CODES } from './check-codes.ts';
import type { Frame } from './read-frame.ts';
import type { Scan } from './read-scan.ts';
import type { ScanResults } from './scan-results.ts';

export interface Verdict {
  topic: string;
  /** `idle`: it is not known yet. */
  tone: 'good' | 'idle' | 'warn' | 'bad';
  finding: string;
  /** The setting to change. */
  remedy?: string;
  /** The codes that showed the fault, and must be scanned again after the change. */
  codes?: number[];
}

type Judge = (scans: readonly Scan[]) => Omit<Verdict, 'topic'>;

const letterCase: Judge = (scans) => {
  const wrong = scans.find((scan) => scan.letterCase !== 'kept')?.letterCase;
  if (!wrong) return { tone: 'good', finding: 'Capital and small letters arrive as they are printed.' };
  if (wrong === 'inverted')
    return {
      tone: 'bad',
      finding: 'Caps Lock is on. Capitals arrive as small letters, and small letters arrive as capitals.',
      remedy: 'Switch Caps Lock off. To prevent this in future, turn on “Caps Lock override” in the scanner.',
    };
  return {
    tone: 'bad',
    finding: `Every letter arrives as a ${wrong === 'upper' ? 'capital' : 'small letter'}.`,
    remedy: 'Set the scanner’s “Case conversion” to “None”.',
  };
};

function judgeLayout({ scans: all, other }: ScanResults, countries: readonly string[]): Omit<Verdict, 'topic'> {
  const scans = all.filter((scan) => scan.kind === 'check');
  const wrong = scans.filter(({ layouts }) => layouts.every(isMismatch));
  const remedy = 'Set the scanner’s “Keyboard country” to the keyboard layout that this computer uses.';
  if (wrong[0]) {
    const agreed = wrong[0].layouts.filter((pair) => scans.every(({ layouts }) => layouts.includes(pair)));
    const layouts = describeLayouts(agreed.length > 0 ? agreed : wrong[0].layouts, countries);
    const finding = `The scanner and the computer use different keyboard layouts, so some characters arrive wrong. ${layouts}`;
    return { tone: 'bad', finding, remedy, codes: wrong.map(({ code }) => code) };
  }
  const damaged = all.flatMap(({ kind, code }) => (kind === 'damaged' ? code : []));
  if (damaged.length > 0)
    return {
      tone: 'bad',
      finding: `Characters of ${nameCodes(damaged)} were lost or arrived wrong, and no known layout explains it.`,
      remedy: `Increase the scanner’s “Keystroke delay”. ${remedy}`,
      codes: damaged,
    };
  if (other?.kind === 'unknown')
    return { tone: 'idle', finding: 'The last scan was not recognised, so the layout may be wrong.' };
  const open = REQUIRED_CODES.filter((code) => !scans.some((scan) => scan.code === code));
  return open.length > 0
    ? { tone: 'idle', finding: `No wrong character so far. Some layouts show only in ${nameCodes(open)}.` }
    : { tone: 'good', finding: 'Letters, digits and symbols arrive as the right characters.' };
}

const separator: Judge = (scans) => {
  const wrong = scans.find((scan) => scan.separator !== GROUP_SEPARATOR)?.separator;
  if (wrong === undefined) return { tone: 'good', finding: 'The invisible separator between the fields arrives.' };
  const remedy = 'Set the scanner to send the “Group separator” (also called GS or FNC1) as ASCII 29.';
  return wrong === ''
    ? {
        tone: 'bad',
        finding: 'The invisible separator between the fields is missing, so their values are joined.',
        remedy,
      }
    : {
        tone: 'warn',
        finding: `The invisible separator between the fields arrives as ${spellOut(wrong)}.`,
        remedy: `${remedy} Keep the current setting only if your software’s supplier asks for this character.`,
      };
};

const prefix: Judge = (scans) => {
  const scan = scans.find(({ before }) => before !== '');
  if (!scan) return { tone: 'good', finding: 'Nothing is added before the code.' };
  const { hasCodeId } = scan;
  return {
    tone: 'warn',
    finding: `The scanner adds ${spellOut(scan.before)} before the code${hasCodeId ? '. This prefix identifies the type of barcode' : ''}.`,
    remedy: `Turn off ${hasCodeId ? '“Transmit code ID” (also called AIM ID)' : '“Prefix”'} in the scanner, unless your software’s supplier asks for it.`,
  };
};

const suffix: Judge = (scans) => {
  const endings = scans.map(({ after }) => after).filter(Boolean);
  const unusual = endings.find((ending) => !/^(\r\n?|\n)$/.test(ending));
  if (endings.length === 0) return { tone: 'good', finding: 'Nothing is added after the code.' };
  if (!unusual) return { tone: 'good', finding: 'The scanner presses Enter after the code, as most software expects.' };
  return {
    tone: 'warn',
    finding: `The scanner adds ${unusual === '\t' ? 'a Tab' : spellOut(unusual)} after the code.`,
    remedy: 'Set the scanner’s “Suffix” to Enter only, unless your software’s supplier asks for something else.',
  };
};

function describeControl(name: string, expected: string, arrived: string): string[] {
  if (arrived === expected) return [];
  return [
    `The ${name} (ASCII ${expected.charCodeAt(0)}) ${arrived ? `arrives as ${spellOut(arrived)}` : 'is missing'}.`,
  ];
}

function judgeFrame({ hasHeader, recordSeparator, endMark }: Frame): ReturnType<Judge> {
  if (!hasHeader)
    return {
      tone: 'bad',
      finding: `The header ${PPN_HEADER.mark} is missing or damaged, so software cannot tell that this is a PPN code.`,
      remedy: 'Set the scanner to send the header and trailer of “Macro 06” (also called ISO 15434) unchanged.',
    };
  const faults = [
    ...describeControl('record separator', RECORD_SEPARATOR, recordSeparator),
    ...describeControl('end mark', END_OF_TRANSMISSION, endMark),
  ];
  if (faults.length === 0)
    return { tone: 'good', finding: 'The header, the record separator and the end mark arrive.' };
  return {
    tone: 'warn',
    finding: faults.join(' '),
    remedy:
      'Set the scanner to send “Control characters” (also called function key mapping) as Ctrl with a key. Keep the current setting only if your software reads PPN codes with it.',
  };
}

const frame: Judge = (scans) => judgeFrame(scans.find((scan) => scan.frame)?.frame as Frame);

function verdictOf(topic: string, judge: Judge, scans: readonly Scan[]): Verdict[] {
  if (scans.length === 0) return [];
  const codes = scans.filter((scan) => judge([scan]).tone !== 'good').map(({ code }) => code);
  return [{ topic, ...judge(scans), codes }];
}

/** `countries` are those in which the computer most likely stands. */
export function judgeScans(results: ScanResults, countries: readonly string[] = []): Verdict[] {
  const scans = results.scans.filter((scan) => scan.kind === 'check');
  const framed = scans.filter((scan) => scan.frame);
  return [
    ...verdictOf('Capital and small letters', letterCase, scans),
    { topic: 'Keyboard layout', ...judgeLayout(results, countries) },
    ...verdictOf('Separator', separator, scans),
    ...verdictOf('Before the code', prefix, scans),
    ...verdictOf('After the code', suffix, scans),
    ...verdictOf('Frame of a PPN code', frame, framed),
  ];
}
