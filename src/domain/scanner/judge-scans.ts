import { describeLayouts, isMismatch, keyMap, typeWith } from '../diagnosis/keyboard.ts';
import { spellOut } from '../diagnosis/visible.ts';
import { END_OF_TRANSMISSION, GROUP_SEPARATOR, PPN_HEADER, RECORD_SEPARATOR } from '../label.ts';
import type { Frame } from './read-frame.ts';
import type { Scan } from './read-scan.ts';

export interface Verdict {
  topic: string;
  tone: 'good' | 'warn' | 'bad';
  finding: string;
  /** The setting to change. */
  remedy?: string;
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

const layout: Judge = (scans) => {
  const wrong = scans.filter(({ layouts }) => layouts.every(isMismatch));
  if (!wrong[0]) return { tone: 'good', finding: 'Letters, digits and symbols arrive as the right characters.' };
  const agreed = wrong[0].layouts.filter((pair) => scans.every(({ layouts }) => layouts.includes(pair)));
  return {
    tone: 'bad',
    finding: `The scanner and the computer use different keyboard layouts, so some characters arrive wrong. ${describeLayouts(agreed.length > 0 ? agreed : wrong[0].layouts)}`,
    remedy: 'Set the scanner’s “Keyboard country” to the keyboard layout that this computer uses.',
  };
};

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
  const identifiers = [']d2', ']d1', ']D2', ...scan.layouts.map((pair) => typeWith(keyMap(pair), ']d2'))];
  const isIdentifier = identifiers.some((each) => scan.before.toLowerCase().endsWith(each.toLowerCase()));
  return {
    tone: 'warn',
    finding: `The scanner adds ${spellOut(scan.before)} before the code${isIdentifier ? '. This prefix identifies the type of barcode' : ''}.`,
    remedy: `Turn off ${isIdentifier ? '“Transmit code ID” (also called AIM ID)' : '“Prefix”'} in the scanner, unless your software’s supplier asks for it.`,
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

const JUDGES = {
  'Capital and small letters': letterCase,
  'Keyboard layout': layout,
  Separator: separator,
  'Before the code': prefix,
  'After the code': suffix,
};

export function judgeScans(scans: readonly Scan[]): Verdict[] {
  const verdicts = Object.entries(JUDGES).map(([topic, judge]) => ({ topic, ...judge(scans) }));
  const frame = scans.find((scan) => scan.frame)?.frame;
  return frame ? [...verdicts, { topic: 'Frame of a PPN code', ...judgeFrame(frame) }] : verdicts;
}
