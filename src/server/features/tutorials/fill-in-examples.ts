import type { PackCode } from '../../../domain/gs1.ts';
import { operationOf, servicePath } from '../../../domain/operations.ts';
import type { Scenario } from '../../../domain/scenarios.ts';
import {
  curlScript,
  PEM_FILES,
  samplePackRequest,
  samplePasswordChange,
  samplePing,
} from '../../../domain/soap/sample-request.ts';
import type { Platform } from '../../platform/platform.ts';
import { listSets } from '../../sandbox/packs/pack-sets.ts';
import { listPacks } from '../../sandbox/packs/read-packs.ts';
import { findSandboxUser } from '../../sandbox/users.ts';

export interface ExampleValues {
  sandboxUrl: string;
  userId?: string | undefined;
  setName?: string | undefined;
  packs?: (PackCode & { scenario: Scenario })[];
}

const NO_PACK: PackCode = {
  productCode: 'YOUR-PRODUCT-CODE',
  batchId: 'YOUR-BATCH',
  expiryDate: 'YYMMDD',
  serialNumber: 'YOUR-SERIAL',
};
const fence = (language: string, code: string): string => `\`\`\`\`${language}\n${code}\n\`\`\`\``;

export async function exampleValuesFor({ db, config, clock }: Platform, supplierId: string): Promise<ExampleValues> {
  const [set] = await listSets(db, supplierId, ['STANDARD']);
  const packs = set ? (await listPacks(db, set, { page: 1, limit: 100 }, clock())).docs : [];
  return {
    sandboxUrl: config.sandboxUrl,
    userId: (await findSandboxUser(db, supplierId))?.userId,
    setName: set?.name,
    packs: packs.filter(({ scenario, state }) => scenario !== 'ACTIVE' || state === 'ACTIVE'),
  };
}

/**
 * Replaces placeholders such as `{{userId}}`.
 * `{{curl G110 ACTIVE}}` becomes a curl command, and `{{request …}}` becomes the XML followed by the command.
 */
export function fillInExamples(
  markdown: string,
  { sandboxUrl, userId = 'YOUR-USER-ID', setName, packs = [] }: ExampleValues,
): string {
  const values: Record<string, string> = {
    userId,
    sandboxUrl,
    singlePackUrl: sandboxUrl + servicePath('SinglePack', 'v5'),
    packSource: setName
      ? 'This request uses a pack from your newest set.'
      : '[Create a set of test packs](/portal/testing), and this request will use one of them.',
  };
  return markdown.replace(
    /\{\{(\w+)(?: (\w+))?(?: (\w+))?\}\}/g,
    (placeholder, name: string, code?: string, scenario?: string) => {
      if (!code) return values[name] ?? placeholder;
      const operation = operationOf(code);
      const sender = { userId, softwareName: setName ?? 'Tutorial', clientTrxId: `tutorial-${code}` };
      const withoutPack = operation.form === 'ping' ? samplePing : samplePasswordChange;
      const xml = scenario
        ? samplePackRequest(operation, packs.find((pack) => pack.scenario === scenario) ?? NO_PACK, sender)
        : withoutPack(operation, sender);
      const curl = fence('sh', curlScript({ url: sandboxUrl, ...PEM_FILES }, operation.service ?? 'SinglePack', xml));
      return name === 'curl' ? curl : `${fence('xml', xml)}\n\n${curl}`;
    },
  );
}
