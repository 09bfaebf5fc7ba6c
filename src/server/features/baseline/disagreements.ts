import type { Evidence } from './evidence.ts';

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
  const otherVersions = [...new Set(calls.flatMap(({ softwareVersion }) => softwareVersion ?? []))].filter(
    (version) => version !== productVersion,
  );
  return otherVersions.length > 0
    ? [
        ...results,
        `The application is for version ${productVersion}, but the calls reported software version ${otherVersions.join(', ')}.`,
      ]
    : results;
}
