import type { ReactNode } from 'react';
import type { CheckProps } from './check-props.ts';

export function CredentialsCheck({ grade }: CheckProps<'CREDENTIALS'>): ReactNode {
  return grade.verdict;
}
