import { CHECK_CODES } from './check-codes.ts';
import type { PackScan } from './read-pack-code.ts';
import type { Arrival, DamagedScan, Scan, UnknownScan } from './read-scan.ts';

export interface ScanResults {
  /** The latest scan of each check code. */
  scans: (Scan | DamagedScan)[];
  /** The codes whose scans were dropped, because a setting has changed since. */
  outdated: number[];
  /** The last scan, if it was no check code. */
  other?: PackScan | UnknownScan;
}

export const NO_RESULTS: ScanResults = { scans: [], outdated: [] };

/** The last of several quick scans can lack its Enter, and that is no change of a setting. */
function settingsOf(scan: Scan): string {
  const { layouts, after, ...rest } = scan;
  return JSON.stringify([rest, layouts.length, after.replace(/[\r\n]/g, '')]);
}

/** If a code arrives differently than before, a setting was changed, so the scans of the other codes no longer count. */
export function withArrival({ scans, outdated }: ScanResults, arrival: Arrival): ScanResults {
  if (arrival.kind === 'pack' || arrival.kind === 'unknown') return { scans, outdated, other: arrival };
  const before = scans.find(({ code }) => code === arrival.code);
  const others = scans.filter((scan) => scan !== before);
  const hasChanged = before?.kind === 'check' && arrival.kind === 'check' && settingsOf(before) !== settingsOf(arrival);
  const dropped = hasChanged ? others.map(({ code }) => code) : [];
  return {
    scans: [...(hasChanged ? [] : others), arrival],
    outdated: [...CHECK_CODES.keys()].filter(
      (code) => code !== arrival.code && (outdated.includes(code) || dropped.includes(code)),
    ),
  };
}
