import { findOperation } from '../../../domain/operations.ts';

export function describeOperation(code: string): string {
  const operation = findOperation(code);
  if (!operation) return 'Unreadable request';
  return operation.form === 'ping' ? operation.title : `${code} ${operation.title}`;
}
