import type { Version } from '../../../domain/operations.ts';
import type { Command } from '../messages/command.ts';
import type { CallOutcome, LongResult } from '../messages/outcome.ts';
import type { CallSummary } from '../messages/summary.ts';
import type { SandboxUser } from '../users.ts';

/** The user in whose log a call appears. Whether user and certificate are still valid is read for every call. */
export interface CallOwner {
  accountId: string;
  userId: string;
  /** Of the client certificate. A call with a TAN or from the portal does not depend on one. */
  fingerprint?: string;
}

/** The login of a call with a TAN, which is checked before the call has an owner. */
interface TanLogin {
  /** Undefined if the login is wrong. */
  user: SandboxUser | undefined;
  ip: string;
}

/** What the log keeps of a request. It holds no secret. */
export interface LoggedRequest {
  summary: CallSummary;
  body: Buffer;
  /** The text around an error that lies beyond the part of the body that the log keeps. */
  faultExcerpt: Buffer | null;
  mayContainPlaceholder: boolean;
  /** The same for requests that differ only in their transaction id. Null if the masked text cannot tell. */
  digest(): string | null;
}

export interface Reply {
  status: number;
  body: string;
  /** Given if the body is not SOAP 1.2. */
  contentType?: string;
  /** The rest of a long body. It is streamed after the commit. */
  rest?: AsyncIterable<string>;
}

/** Writes an outcome in the caller's protocol. It runs before the commit, because the log must hold the exact reply. */
export interface ReplyWriter {
  /** Writes the start of a long result before the account is locked. Gives the size of what it then holds. */
  prepareResult(result: LongResult): Promise<number>;
  write(outcome: CallOutcome): { reply: Reply; loggedBody: Buffer };
}

export interface CallRequest {
  version: Version;
  command: Command;
  logged: LoggedRequest;
  replyWriter: ReplyWriter;
}

export interface Call extends CallRequest {
  owner: CallOwner;
  tanLogin?: TanLogin;
  /** The portal sends it for a signed-in supplier, so it has no certificate and needs no password. */
  sentByPortal?: true;
}

/** What a condition or a pack's fault does to a reply. */
export interface Delivery {
  delayMs: number;
  isLost: boolean;
}

export interface CommittedCall {
  outcome: CallOutcome;
  reply: Reply;
  delivery: Delivery;
}
