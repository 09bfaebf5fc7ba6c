import type { ReactNode } from 'react';
import type { CheckProps } from './check-props.ts';

export function RecoveryCheck({ grade }: CheckProps<'RECOVERY'>): ReactNode {
  return grade.verdict;
}
