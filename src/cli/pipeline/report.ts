import { readFileSync } from 'node:fs';
import { checkRoutes } from '../../contract/checks.ts';
import { CommandError, messageOf } from './command-error.ts';
import type { PortalApi } from './portal-api.ts';

/** Windows PowerShell and Notepad can save a file as UTF-16. The decoder removes any byte-order mark. */
const ENCODINGS_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

function readJson(file: string): unknown {
  try {
    const bytes = readFileSync(file);
    return JSON.parse(new TextDecoder(ENCODINGS_BY_MARK[bytes.toString('hex', 0, 2)]).decode(bytes));
  } catch (error) {
    // The parser's message can quote the file, and a file that was named by mistake may hold a password.
    if (error instanceof SyntaxError) throw new CommandError(`${file} is not JSON.`);
    throw new CommandError(`${file} could not be read: ${messageOf(error)}.`);
  }
}

/** The portal checks each report, and its answer names the one that is wrong. */
function readReports(file: string): unknown[] {
  const content = readJson(file);
  const reports = Array.isArray(content) ? content : (content as { reports?: unknown } | null)?.reports;
  if (Array.isArray(reports)) return reports;
  throw new CommandError(
    `${file} has no reports. It must have the form { "reports": [{ "serialNumber": "…", "shown": "OK" }] }.`,
  );
}

export async function report(portal: PortalApi, id: string, file: string): Promise<void> {
  const reports = readReports(file);
  await portal.call(checkRoutes.report, { body: { packageId: id, reports } });
  console.log(`The portal has the ${reports.length} reports. The command "check" shows their verdicts.`);
}
