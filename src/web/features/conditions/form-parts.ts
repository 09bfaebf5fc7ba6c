import { z } from 'zod';
import { formatCount } from '../../../domain/format-count.ts';
import { SECOND } from '../../../domain/time.ts';

/** Without a user, a condition applies to the whole company. */
export interface Scope {
  userId: string | undefined;
}

export const seconds = (longestMs: number): z.ZodInt =>
  z
    .int()
    .min(1)
    .max(longestMs / SECOND);

export const upTo = (limit: number): string => `1 to ${formatCount(limit)}`;
