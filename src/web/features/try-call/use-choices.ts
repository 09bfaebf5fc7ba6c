import { useState } from 'react';
import type { RouteAnswer } from '../../../contract/route.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { findOperation, type Operation, operationOf } from '../../../domain/operations.ts';
import { packsNeededBy, sampleRequest } from '../../../domain/soap/sample-request.ts';
import { useApi } from '../../api/queries.ts';
import { useSearchParams } from '../../ui/search-params.ts';
import { useSampleUser } from '../credentials/SampleUserChoice.tsx';

type TestSet = RouteAnswer<typeof testPackRoutes.list>[number];
export type OfferedPack = RouteAnswer<typeof testPackRoutes.packs>['docs'][number];

/** The first packs of a set include every scenario. */
const OFFERED_PACKS = 100;
const PACKS_OF_A_NEW_BULK = 3;

export interface Choices {
  operation: Operation;
  /** For the packs of a mixed bulk. */
  itemOperation: Operation;
  sets: TestSet[];
  set: TestSet | undefined;
  /** The chosen set was deleted. No other set takes its place until the person chooses one. */
  isSetGone: boolean;
  offered: OfferedPack[];
  chosen: OfferedPack[];
  isLoading: boolean;
  /** The request that these choices make. */
  xml: string;
  choose(change: { send?: string; set?: string; serial?: string; each?: string }): void;
  chooseSeveral(serials: string[]): void;
}

/** The choices are in the URL, except the packs of a bulk, which would make it too long. */
export function useChoices(ticket: string | undefined): Choices {
  const [params, setParams] = useSearchParams();
  const [userId = 'YOUR-USER-ID'] = useSampleUser();
  const [several, chooseSeveral] = useState<string[]>();
  const wanted = findOperation(params.send ?? '');
  const operation = wanted?.service ? wanted : operationOf('G110');
  const ofItems = findOperation(params.each ?? '');
  const itemOperation = ofItems?.action && ofItems.service !== 'Bulk' ? ofItems : operationOf('G110');

  const setList = useApi(testPackRoutes.list, {});
  const serial = params.serial?.slice(0, 100) ?? '';
  const linked = useApi(testPackRoutes.pack, { q: { serial } }, { enabled: serial !== '' });
  const linkedPack = linked.data?.pack?.isOfRun === false ? linked.data.pack : undefined;
  const sets = setList.data ?? [];
  // Sets come and go, and a call must not change the packs of a set that the person has not seen here.
  const [shownId, setShownId] = useState<string>();
  // A token's set belongs to a job, which needs its packs unchanged.
  const suggested = sets.find(({ madeByToken }) => !madeByToken) ?? sets[0];
  const setId = params.set ?? linkedPack?.setId ?? shownId ?? suggested?.id;
  if (setId !== shownId) setShownId(setId);
  const set = sets.find(({ id }) => id === setId);
  const q = { packageId: set?.id ?? '', limit: OFFERED_PACKS };
  const packList = useApi(testPackRoutes.packs, { q }, { enabled: set !== undefined });
  const listed = packList.data?.docs ?? [];
  const isListed = listed.some(({ serialNumber }) => serialNumber === serial);
  const offered = linkedPack && linkedPack.state !== 'HIDDEN' && !isListed ? [linkedPack, ...listed] : listed;

  const needed = packsNeededBy(operation);
  const ordinary = offered.filter(({ scenario }) => scenario === 'ACTIVE');
  const one = offered.find(({ serialNumber }) => serialNumber === serial) ?? ordinary[0];
  const many = several?.flatMap((each) => offered.filter(({ serialNumber }) => serialNumber === each));
  const chosen = {
    none: [],
    one: one ? [one] : [],
    some: many ?? ordinary.slice(0, PACKS_OF_A_NEW_BULK),
    any: many ?? ordinary.slice(0, 1),
  }[needed];
  const sender = { userId, softwareName: set?.testCaseName ?? 'Try a call', clientTrxId: `try-${operation.code}` };
  const packs = chosen.map((pack) => ({ ...pack, operation: itemOperation }));
  return {
    operation,
    itemOperation,
    sets,
    set,
    isSetGone: setList.isSuccess && setId !== undefined && !set,
    offered,
    chosen,
    isLoading: setList.isLoading || packList.isLoading || (linked.isLoading && !isListed),
    xml: sampleRequest(operation, sender, { packs, ticket }),
    choose(change) {
      if (change.set) chooseSeveral(undefined);
      setParams({ set: setId, ...(change.set && { serial: undefined }), ...change });
    },
    chooseSeveral,
  };
}
