import type { Stage, SupplierProgress } from '../../../contract/suppliers.ts';
import { describeEnding } from '../../../domain/versions-in-use.ts';

const NEXT_STEPS: Record<Stage, (progress: SupplierProgress) => string | false> = {
  REGISTERED: () =>
    'Your registration is approved, but your software has not called the sandbox yet. The first steps on the portal’s home page take you to your first call.',
  CONNECTED: () => 'Your software has reached the sandbox. Under Baseline Testing you can see what is left to do.',
  TESTING: ({ steps }) =>
    `You have started a baseline test${steps ? `, and ${steps.passed} of ${steps.total} steps have passed` : ''}. Under Baseline Testing you can see what is left to do.`,
  SUBMITTED: ({ stuck }) =>
    stuck && 'We have asked a question about your baseline test, and are waiting for your answer.',
  CERTIFIED: () => false,
};

/** A text that the reviewer can send as it is, or change. */
export function suggestReminder(progress: SupplierProgress, now: Date): string {
  const endings = progress.endingVersions.map(
    (ending) =>
      `Your software uses interface version ${ending.version}. In ${progress.countryName}, ${describeEnding(ending, now)}. Please move to a version that stays accepted.`,
  );
  const closing = 'If something is holding you up, please tell us under My requests in the portal.';
  return [NEXT_STEPS[progress.stage](progress), ...endings, closing].filter(Boolean).join('\n\n');
}
