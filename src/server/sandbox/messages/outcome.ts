// What the sandbox has decided, as plain data. The SOAP code writes an outcome as a response.
import type { Terms } from '../../../domain/admission.ts';
import type { Decision } from '../../../domain/decide.ts';
import type { ProductMasterData } from '../../../domain/master-data.ts';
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

export interface ProductList {
  isLarge: boolean;
  /** Reads the products from the database, one chunk at a time. */
  products(): AsyncIterable<ProductMasterData[]>;
}

export interface CertificateFile {
  name: string;
  /** The PKCS#12 file, in base64. */
  p12: string;
  passphrase: string;
}

/** Content that may not fit in memory, and so is streamed. */
export type LongResult = BulkResult | ProductList;

export type OutcomeContent =
  | { kind: 'pack'; sent: SentPack; answer: PackAnswer }
  | { kind: 'bulkResult'; result: BulkResult }
  | { kind: 'masterData'; result: ProductList }
  | { kind: 'certificate'; file: CertificateFile }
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
