// What a caller asks the sandbox to do, as plain data. The SOAP code reads a request into a command.
import type { PackRequest } from '../../../domain/decide.ts';
import type { Operation } from '../../../domain/operations.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';

export interface CommandHeader {
  clientLoginId: string;
  userId: string;
  password: string;
  subUserId: string | undefined;
  softwareName: string;
  softwareVersion: string;
  clientTrxId: string;
  language: string;
}

export interface SentPack extends PackRequest {
  /** Only an item of a mixed bulk has its own language. */
  language?: string;
}

export interface BulkPacks {
  /** Enough packs to put the call in its set's log at once. The bulk's job finds the sets of the other packs. */
  firstPacks: SentPack[];
  packCount: number;
  /** All packs, in the chunks in which they are stored. */
  chunks(): Iterable<SentPack[]>;
}

export type ProductCode = Pick<PackRequest, 'scheme' | 'productCode'>;

export type CommandBody =
  | { kind: 'pack'; pack: SentPack }
  | ({ kind: 'bulk' } & BulkPacks)
  | { kind: 'bulkResult'; ticket: string }
  | { kind: 'changePassword'; oldPassword: string; newPassword: string }
  | { kind: 'loadTerms' }
  | { kind: 'acceptTerms'; termsVersion: number }
  | { kind: 'masterData'; codes: ProductCode[] }
  | { kind: 'certificateByTan'; tan: string }
  | { kind: 'renewCertificate' };

/** A command that carries a login. That is every command except a ping. */
export type UserCommand = CommandBody & { operation: Operation; header: CommandHeader };

export interface Ping {
  kind: 'ping';
  operation: Operation;
  text: string;
}

/** A request that could not be read. It is answered and logged like any other call. */
interface Unreadable {
  kind: 'unreadable';
  returnCode: ReturnCode;
  /** Which value is wrong, where it is, and what is allowed. */
  detail: string;
}

export type Command = UserCommand | Ping | Unreadable;

export function hasLogin(command: Command): command is UserCommand {
  return 'header' in command;
}

export function packCountOf(command: Command): number {
  if (command.kind === 'bulk') return command.packCount;
  return command.kind === 'pack' ? 1 : 0;
}
