import type { ActiveFault } from '../../../contract/conditions.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { BulkResult } from '../bulks/bulk-result.ts';
import type { Address } from '../soap/envelope-checker.ts';
import type { Reading } from '../soap/read-request.ts';
import type { Clues } from '../soap/salvage.ts';

/** Whose a client certificate is. That never changes; whether it is still good is read afresh for every call. */
export interface Holder {
  fingerprint: string;
  accountId: string;
  userId: string;
}

/** Slow work is done before a call takes the account's lock. It counts only if `passwordHash` is still the user's. */
export interface Preparation {
  /** The request names a user, or a login id, other than the certificate's. */
  stranger?: 'NMVS_FE_AU_01' | 'NMVS_FE_PKI_06';
  passwordHash?: string | undefined;
  passwordIsRight?: boolean;
  passwordChange?: { refusal: ReturnCode } | { newHash: string };
  stagedBulkId?: string | undefined;
  result?: BulkResult | undefined;
}

export interface Call {
  holder: Holder;
  address: Address;
  reading: Reading;
  clues: Clues;
  loggedBody: Buffer;
  faultExcerpt: Buffer | null;
  mayHoldPlaceholder: boolean;
  preparation: Preparation;
}

export interface Reply {
  status: number;
  xml: string;
  /** The rest of a long result. */
  more?: AsyncIterable<string>;
  /** A condition that acts on the way back. */
  fault?: ActiveFault | undefined;
}

/** `stale`: the password changed since the call was prepared. `unknown`: the certificate is gone, with its account. */
export type CallOutcome = Reply | 'stale' | 'unknown';
