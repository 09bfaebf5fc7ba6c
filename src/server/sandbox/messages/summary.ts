import type { Ping, UserCommand } from './command.ts';

/** The values that name a pack. They may be invalid, if they come from a request that could not be read. */
export interface NamedPack {
  operation: string;
  productCode: string;
  batchId?: string | undefined;
  expiryDate?: string | undefined;
  serialNumber: string;
}

/** What the log needs to list a call and to find its sets. */
export interface CallSummary {
  operation: string;
  clientTrxId: string;
  subUserId: string | undefined;
  softwareName: string | undefined;
  softwareVersion: string | undefined;
  packs: readonly NamedPack[];
}

function packsOf(command: UserCommand | Ping): NamedPack[] {
  if (command.kind === 'bulk') return command.firstPacks;
  return command.kind === 'pack' ? [command.pack] : [];
}

export function summarise(command: UserCommand | Ping): CallSummary {
  const header = command.kind === 'ping' ? undefined : command.header;
  return {
    operation: command.operation.code,
    clientTrxId: header?.clientTrxId ?? '',
    subUserId: header?.subUserId,
    softwareName: header?.softwareName,
    softwareVersion: header?.softwareVersion,
    packs: packsOf(command),
  };
}
