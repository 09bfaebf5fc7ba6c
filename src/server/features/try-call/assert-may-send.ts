// A baseline or a practice run must show what the supplier's own software does, so the portal never touches one.
import { and, eq, inArray, ne, type SQL } from 'drizzle-orm';
import { ApiError } from '../../../contract/errors.ts';
import type { Db } from '../../platform/database/database.ts';
import { findBulk } from '../../sandbox/bulks/find-bulk.ts';
import type { CallRequest } from '../../sandbox/calls/call.ts';
import type { NamedPack } from '../../sandbox/messages/summary.ts';
import { findPacksAndBatches } from '../../sandbox/packs/find-packs.ts';
import { packSets } from '../../sandbox/tables.ts';
import type { SandboxUser } from '../../sandbox/users.ts';

function namedPacks({ command, logged }: CallRequest): readonly NamedPack[] {
  if (command.kind === 'masterData')
    return command.codes.map((code) => ({ ...code, operation: command.operation.code, serialNumber: '' }));
  return command.kind === 'bulk' ? [...command.chunks()].flat() : logged.summary.packs;
}

/** A wrong serial number with a run's batch or product would count as a failed attempt, so these count too. */
async function setsOf(db: Db, user: SandboxUser, request: CallRequest): Promise<string[]> {
  const { command } = request;
  if (command.kind === 'bulkResult') return (await findBulk(db, user, command.operation, command.ticket))?.setIds ?? [];
  const { packs, batches } = await findPacksAndBatches(db, new Map([[user.accountId, namedPacks(request)]]));
  return [...new Set([...packs, ...batches].map(({ setId }) => setId))];
}

function isRunAmong(setIds: string[]): SQL | undefined {
  return and(inArray(packSets.id, setIds), ne(packSets.kind, 'STANDARD'), eq(packSets.stage, 'READY'));
}

export async function assertMaySend(db: Db, user: SandboxUser, request: CallRequest): Promise<void> {
  const { kind } = request.command;
  if (kind === 'certificateByTan' || kind === 'renewCertificate')
    throw new ApiError(
      409,
      'The portal does not send G615, because the log hides the certificate, and it would be lost. Send it with curl, or use the page /pki.',
    );
  if ((kind === 'changePassword' || kind === 'acceptTerms') && user.watchingRuns.length > 0)
    throw new ApiError(
      409,
      `The CREDENTIALS check is waiting for your software to do this for ${user.userId}. Choose another sandbox user.`,
    );
  const [run] = await db
    .select({ name: packSets.name, kind: packSets.kind })
    .from(packSets)
    .where(isRunAmong(await setsOf(db, user, request)))
    .limit(1);
  if (run)
    throw new ApiError(
      409,
      `This call is about the ${run.kind === 'BASELINE' ? 'baseline' : 'practice run'} "${run.name}", whose packs only your own software may send. Try the call with the packs of a set under Test & Fix.`,
    );
}
