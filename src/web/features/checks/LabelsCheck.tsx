import type { ReactNode } from 'react';
import type { CheckProps } from './check-props.ts';

export function LabelsCheck({ grade }: CheckProps<'LABELS'>): ReactNode {
  return grade.verdict;
}
