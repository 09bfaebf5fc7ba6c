import type { ListedPack } from '../../../contract/test-packs.ts';
import type { PackRequest } from '../../../domain/decide.ts';
import { operationOf } from '../../../domain/operations.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { LoadedPacks } from '../../sandbox/packs/loaded-packs.ts';
import { listSets } from '../../sandbox/packs/pack-sets.ts';
import { listPacks } from '../../sandbox/packs/read-packs.ts';
import { findFirstUser, findOwnUser } from '../../sandbox/users.ts';

export interface ExampleValues {
  portalUrl: string;
  sandboxUrl: string;
  userId?: string | undefined;
  setName?: string | undefined;
  packs?: ListedPack[];
  /** The pack that the reader dispenses and takes back. It is the same pack before, between and after these steps. */
  packToDispense?: ListedPack | undefined;
}

/** Takes it from the end of the list, because people try their own software on the first packs. */
async function choosePackToDispense(
  { db, clock }: Platform,
  supplierId: string,
  userId: string,
  packs: ListedPack[],
): Promise<ListedPack | undefined> {
  const operation = operationOf('G121');
  const undos = packs
    .filter(({ scenario }) => scenario === 'ACTIVE')
    .map((pack) => ({ ...pack, operation: operation.code, clientTrxId: '' }));
  const stored = await LoadedPacks.load(db, supplierId, undos);
  const wouldSucceed = (request: PackRequest): boolean =>
    stored.decide({ request, operation, version: 'v5', userId, role: 'ALL' }, clock()).code === 'NMVS_SUCCESS';
  return undos.findLast((undo) => undo.state === 'ACTIVE' || wouldSucceed(undo));
}

export async function exampleValuesFor(
  platform: Platform,
  { supplierId, userId: readerId }: SupplierCaller,
  chosenUserId: string | undefined,
): Promise<ExampleValues> {
  const { db, config, clock } = platform;
  const addresses = { portalUrl: config.publicUrl, sandboxUrl: config.sandboxUrl };
  const user = await (chosenUserId
    ? findOwnUser(db, supplierId, chosenUserId, clock())
    : findFirstUser(db, supplierId));
  const userId = user?.userId;
  // A token's set belongs to a job, which needs its packs unchanged and soon deletes them.
  const ofPeople = (await listSets(db, supplierId, ['STANDARD'])).filter(({ madeByToken }) => !madeByToken);
  // Two colleagues who follow a tutorial should not dispense the same pack.
  const set = ofPeople.find(({ createdBy }) => createdBy === readerId) ?? ofPeople[0];
  if (!userId || !set) return { ...addresses, userId };
  const { docs } = await listPacks(db, set, { page: 1, limit: 100 }, clock());
  return {
    ...addresses,
    userId,
    setName: set.name,
    packs: docs.filter(({ scenario, state }) => scenario !== 'ACTIVE' || state === 'ACTIVE'),
    packToDispense: await choosePackToDispense(platform, supplierId, userId, docs),
  };
}
