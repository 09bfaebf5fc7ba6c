import type { Shown } from './names.ts';

/** What the tester says that the software showed for one pack. */
export interface PackReport {
  serialNumber: string;
  shown: Shown;
  alertId?: string | undefined;
}

export const MIN_ALERT_ID_LENGTH = 6;

/** People copy an id from a screen, so case, spaces, dashes and a leading "…" do not matter. */
export function plainAlertId(typed: string): string {
  return typed.toLowerCase().replace(/[^a-z0-9]/g, '');
}

/** True for the whole id, and for its end. */
export function namesAlert(typed: string, alertId: string): boolean {
  const plain = plainAlertId(typed);
  return plain.length >= MIN_ALERT_ID_LENGTH && plainAlertId(alertId).endsWith(plain);
}

/**
 * Gives one report for each pack, in the order of `serials`, or else what is wrong with each field.
 * It does not know the packs' states, so its messages cannot tell them.
 */
export function matchReports(
  serials: readonly string[],
  given: readonly PackReport[],
): { reports: PackReport[] } | { problems: Record<string, string> } {
  const problems: Record<string, string> = {};
  const bySerial = new Map<string, PackReport>();
  for (const [index, report] of given.entries()) {
    const typed = report.serialNumber.replaceAll(' ', '').toLowerCase();
    const serialNumber = serials.find((serial) => serial.toLowerCase() === typed);
    const field = `reports.${index}.serialNumber`;
    if (!serialNumber)
      problems[field] = `${report.serialNumber} is not a current pack of the ANSWERS check. Download the set again.`;
    else if (bySerial.has(serialNumber)) problems[field] = `Pack ${serialNumber} is reported more than once.`;
    else bySerial.set(serialNumber, { ...report, serialNumber });
  }
  const missing = serials.filter((serial) => !bySerial.has(serial));
  if (missing.length > 0)
    problems.reports = `One report must cover all ${serials.length} packs. Missing: ${missing.join(', ')}.`;
  // One sentence is clearer than one for each pack.
  if (given.length > 0 && bySerial.size === 0)
    return { problems: { reports: 'None of these is a current pack of the ANSWERS check. Download the set again.' } };
  if (Object.keys(problems).length > 0) return { problems };
  return { reports: serials.flatMap((serial) => bySerial.get(serial) ?? []) };
}
