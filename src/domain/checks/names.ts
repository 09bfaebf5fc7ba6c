// The test cases show that software sends the right calls. The checks show what it does with labels and answers.

export const CHECKS = ['ANSWERS', 'LABELS', 'RECOVERY', 'CREDENTIALS'] as const;
export type CheckName = (typeof CHECKS)[number];

export const CHECK_TITLES: Record<CheckName, { title: string; claim: string }> = {
  ANSWERS: { title: 'Answers', claim: 'The software tells its user the truth' },
  LABELS: { title: 'Labels', claim: 'The software reads real labels' },
  RECOVERY: { title: 'Recovery', claim: 'The software survives failures' },
  CREDENTIALS: { title: 'Credentials', claim: 'The software keeps itself connected' },
};

export function isCheckName(name: string): name is CheckName {
  return (CHECKS as readonly string[]).includes(name);
}

/** What a tester can report that the software showed for a pack. */
export const SHOWN_VALUES = ['OK', 'INACTIVE', 'EXPIRED', 'RECALLED', 'WITHDRAWN', 'UNKNOWN', 'NO_ANSWER'] as const;
export type Shown = (typeof SHOWN_VALUES)[number];
