import type { ReactNode } from 'react';
import type { CheckProps } from './check-props.ts';

export function AnswersCheck({ grade }: CheckProps<'ANSWERS'>): ReactNode {
  return grade.verdict;
}
