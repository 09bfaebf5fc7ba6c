// Staff and suppliers' people have the same second factor, each in their own table.
import { integer, jsonb, type PgTable } from 'drizzle-orm/pg-core';
import { ApiError } from '../../../contract/errors.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { bytes } from '../../platform/database/columns.ts';
import type { Transaction } from '../../platform/transact.ts';

export const secondFactorColumns = () => ({
  /** The secret of the authenticator app. */
  sealedAuthenticator: bytes(),
  /** The 30-second step of the last accepted code. Codes of this or an earlier step are refused. */
  lastCodeStep: integer().notNull().default(0),
  recoveryCodeHashes: jsonb().$type<string[]>().notNull().default([]),
});

export interface Factor {
  sealedAuthenticator: Buffer | null;
  lastCodeStep: number;
  recoveryCodeHashes: string[];
}

export const NO_FACTOR: Factor = { sealedAuthenticator: null, lastCodeStep: 0, recoveryCodeHashes: [] };

export interface Holder extends Factor {
  id: string;
  email: string;
  passwordHash: string | null;
}

/** What differs between the two kinds of account. */
export interface HolderKind<Account extends Holder> {
  /** The start of the names of this kind's keys, so that one kind's ticket is useless for the other. */
  name: 'staff' | 'supplier';
  /** The name in the authenticator app. One person can have an account of each kind. */
  site: string;
  table: PgTable;
  onRecoveryCode(transaction: Transaction, account: Account, left: number): void;
}

/** The digest changes with the password and the authenticator, so a check made with the old ones becomes invalid. */
export function credentialsDigest({ passwordHash, sealedAuthenticator }: Holder): string {
  return sha256(`${passwordHash} ${sealedAuthenticator?.toString('hex')}`);
}

export function changedMeanwhile(): ApiError {
  return new ApiError(409, 'This account was changed in the meantime. Please start again.', {
    reason: 'token_invalid',
  });
}
