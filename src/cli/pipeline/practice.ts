import { resolve } from 'node:path';
import { baselineRoutes } from '../../contract/baseline.ts';
import { ACTIVITY_AREAS } from '../../contract/vocabulary.ts';
import { CommandError } from './command-error.ts';
import { createJobUser } from './job-user.ts';
import type { PortalApi } from './portal-api.ts';
import { assertReplaceable } from './user-files.ts';
import { toJson, writeOutput } from './write-output.ts';

export interface PracticeOptions {
  for: string;
  out: string;
  user?: string;
  product: string;
  productVersion: string;
}

function toEndCustomers(list: string): string[] {
  const areas = list
    .toUpperCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((area) => (area === 'OTHER' ? 'OTHERS' : area));
  if (areas.length === 0 || areas.some((area) => !ACTIVITY_AREAS.some((known) => known === area)))
    throw new CommandError(`--for must be one or more of ${ACTIVITY_AREAS.join(', ').toLowerCase()}.`);
  return areas;
}

export async function practice(portal: PortalApi, options: PracticeOptions): Promise<void> {
  const { out, user } = options;
  const body = {
    practice: true,
    testCaseName: 'Practice run',
    productName: options.product,
    productVersion: options.productVersion,
    endCustomers: toEndCustomers(options.for),
  };
  if (user !== undefined) {
    if (resolve(user) === resolve(out)) throw new CommandError('--user and --out must name different files.');
    assertReplaceable(user);
  }
  const { id } = (await portal.call(baselineRoutes.create, { body })) as { id: string };
  const plan = await portal.call(baselineRoutes.download, { params: { id }, query: { format: 'json' } });
  const savePlan = (): void => writeOutput(out, toJson(plan));
  if (user === undefined) savePlan();
  else await createJobUser(portal, `Practice run ${id}`, user, savePlan);
  // Only the id is printed, so that a script can capture it.
  console.log(id);
}
