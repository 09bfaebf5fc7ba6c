import type { ActiveFault } from '../../../contract/conditions.ts';
import type { SandboxAccount } from '../account.ts';
import type { LogWriter } from '../log/log-writer.ts';
import type { LoadedPacks } from '../packs/loaded-packs.ts';
import type { bulks } from '../tables.ts';
import type { SandboxUser } from '../users.ts';
import type { CertificateChanges } from './certificate-changes.ts';
import type { PreparedCall } from './prepare-call.ts';
import type { Credentials } from './read-credentials.ts';

/** What one account's calls in a transaction have read under its lock, and what they will write. */
export interface CallGroup {
  now: Date;
  account: SandboxAccount;
  packs: LoadedPacks;
  log: LogWriter;
  certificates: CertificateChanges;
  changedUsers: Set<SandboxUser>;
  changeUser(user: SandboxUser, changes: Partial<SandboxUser>): void;
  /** The secret packs of the bulks whose results are asked for, by each bulk's number. */
  secretsOfBulks: Map<number, string[]>;
  newBulks: (typeof bulks.$inferInsert)[];
  fetchedBulkIds: string[];
}

/** A call that has its number in the log, and the current state of its user and certificate. */
export interface NumberedCall extends PreparedCall, Credentials {
  number: number;
  nmvsTrxId: string;
  fault: ActiveFault | undefined;
}
