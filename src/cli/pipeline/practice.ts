import { resolve } from 'node:path';
import { baselineRoutes } from '../../contract/baseline.ts';
import { checkRoutes } from '../../contract/checks.ts';
import { fullPath } from '../../contract/route.ts';
import { ACTIVITY_AREAS } from '../../contract/vocabulary.ts';
import { CHECKS, type CheckName, isCheckName } from '../../domain/checks/names.ts';
import { CommandError } from './command-error.ts';
import { createJobUser } from './job-user.ts';
import type { PortalApi } from './portal-api.ts';
import { assertReplaceable } from './user-files.ts';
import { toJson, writeOutput } from './write-output.ts';

export interface PracticeOptions {
  for: string;
  out: string;
  user?: string;
  /** Several words, if the list was typed with spaces and without quotes. */
  checks?: string[];
  product: string;
  productVersion: string;
}

const namesIn = (list: string): string[] => list.toUpperCase().match(/[^\s,]+/g) ?? [];

function toChecks(list: string): CheckName[] {
  const names = namesIn(list).flatMap((name) => (name === 'ALL' ? CHECKS : name));
  const unknown = names.find((name) => !isCheckName(name));
  if (unknown === undefined) return CHECKS.filter((check) => names.includes(check));
  throw new CommandError(
    `There is no check "${unknown.toLowerCase()}". --checks must be all, or one or more of ${CHECKS.join(', ').toLowerCase()}.`,
  );
}

function toEndCustomers(list: string): string[] {
  const areas = namesIn(list).map((area) => (area === 'OTHER' ? 'OTHERS' : area));
  if (areas.length === 0 || areas.some((area) => !ACTIVITY_AREAS.some((known) => known === area)))
    throw new CommandError(`--for must be one or more of ${ACTIVITY_AREAS.join(', ').toLowerCase()}.`);
  return areas;
}

export async function practice(portal: PortalApi, options: PracticeOptions): Promise<void> {
  const { out, user } = options;
  const checks = toChecks(options.checks?.join() ?? '');
  const body = {
    practice: true,
    testCaseName: 'Practice run',
    productName: options.product,
    productVersion: options.productVersion,
    endCustomers: toEndCustomers(options.for),
    checks,
  };
  if (user !== undefined) {
    if (resolve(user) === resolve(out)) throw new CommandError('--user and --out must name different files.');
    assertReplaceable(user);
  }
  const { id } = (await portal.call(baselineRoutes.create, { body })) as { id: string };
  const plan = await portal.call(baselineRoutes.download, { params: { id }, query: { format: 'json' } });
  const savePlan = (): void => writeOutput(out, toJson(plan));
  const hasCredentials = checks.includes('CREDENTIALS');
  async function prepareRun(userId: string): Promise<void> {
    if (hasCredentials) await portal.call(checkRoutes.startCredentials, { body: { packageId: id, userId } });
  }
  if (user === undefined) savePlan();
  else await createJobUser(portal, `Practice run ${id}`, user, { prepareRun, savePlan });
  if (hasCredentials && user === undefined)
    console.error(
      `Without --user, the CREDENTIALS check is not started. Start it for a sandbox user with POST ${fullPath(checkRoutes.startCredentials)}.`,
    );
  // Only the id is printed, so that a script can capture it.
  console.log(id);
}
