import { tidyLine } from '../../../contract/fields.ts';
import { FIELDS } from '../../../domain/soap/field-types.ts';
import type { Evidence } from './evidence.ts';

const [, MAX_REPORTED_LENGTH] = FIELDS.softwareVersion.length ?? [];

/**
 * A call has room for only ten characters of a version. A longer version may be cut there, after the last whole part
 * that fits, or before a suffix such as "-beta" or " build 7".
 */
function namesVersion(reported: string, version: string): boolean {
  const fitting = [...version].slice(0, MAX_REPORTED_LENGTH).join('');
  if (reported === version || reported === fitting.trimEnd()) return true;
  if (fitting === version || !version.startsWith(reported)) return false;
  const [separator = '', nextPart = ''] =
    /^([^\p{L}\p{N}])([\p{L}\p{N}]*)/u.exec(version.slice(reported.length))?.slice(1) ?? [];
  return separator === '.' ? !fitting.startsWith(`${reported}.${nextPart}`) : separator !== '';
}

/** Lists the differences between what the tester reported and what the log shows. */
export function disagreements({ protocol, grading, calls, productVersion }: Evidence): string[] {
  const results = grading.cases.flatMap(({ testCase, verdict }) => {
    const entries = [...(protocol?.results ?? []), ...(protocol?.appendix ?? [])].filter(
      (entry) => entry.testCase === testCase,
    );
    const contradicting = verdict === 'PASSED' ? 'fail' : 'pass';
    return entries.some(({ result }) => result === contradicting)
      ? [`${testCase}: the tester marked it as ${contradicting}ed, and the log’s verdict is ${verdict.toLowerCase()}.`]
      : [];
  });
  const otherVersions = [...new Set(calls.map(({ softwareVersion = '' }) => tidyLine(softwareVersion)))].filter(
    (reported) => reported !== '' && !namesVersion(reported, productVersion),
  );
  return otherVersions.length > 0
    ? [
        ...results,
        `The application is for version ${productVersion}, but the calls reported software version ${otherVersions.join(', ')}.`,
      ]
    : results;
}
