// What the sandbox has decided, as plain data. The SOAP code writes an outcome as a response.
import type { Terms } from '../../../domain/admission.ts';
import type { Decision } from '../../../domain/decide.ts';
import type { Operation } from '../../../domain/operations.ts';
import type { Notification, PublishedReason, ReturnCode } from '../../../domain/return-codes.ts';
import type { SentPack } from './command.ts';

/** A condition can give any reason of the published schemas. */
export type PackAnswer = Omit<Decision, 'change' | 'reason'> & { reason?: PublishedReason | undefined };

export interface AnsweredPack {
  sent: SentPack;
  answer: PackAnswer;
  nmvsTrxId: string;
  decidedAt: string;
}

export interface BulkResult {
  /** The operation of the bulk itself, not of the call that fetches its result. */
  operation: Operation;
  /** Reads the answers from the database, one chunk at a time. */
  chunks(): AsyncIterable<AnsweredPack[]>;
}

/** Content that may not fit in memory, and so is streamed. */
export type LongResult = BulkResult;

export type OutcomeContent =
  | { kind: 'pack'; sent: SentPack; answer: PackAnswer }
  | { kind: 'bulkResult'; result: BulkResult }
  | { kind: 'terms'; terms: Terms; accepted: boolean };

export interface OperationResult {
  code: ReturnCode;
  alert?: boolean;
  content?: OutcomeContent;
}

export interface CallOutcome extends OperationResult {
  nmvsTrxId: string;
  at: Date;
  notifications: Notification[];
}
