import type { ListedPack } from '../../../contract/test-packs.ts';
import { operationOf, servicePath } from '../../../domain/operations.ts';
import { curlScript, SHELLS } from '../../../domain/soap/curl-command.ts';
import { NO_PACK, PEM_FILES, sampleRequest } from '../../../domain/soap/sample-request.ts';
import type { ExampleValues } from './example-values.ts';

const fence = (language: string, code: string): string => `\`\`\`\`${language}\n${code}\n\`\`\`\``;

function packFor(code: string, scenario: string, { packs, packToDispense }: ExampleValues): ListedPack | undefined {
  return ['G120', 'G121'].includes(code) ? packToDispense : packs?.find((pack) => pack.scenario === scenario);
}

function describeSource(pack: ListedPack | undefined, { setName }: ExampleValues): string {
  if (!setName) return '[Create a set of test packs](/portal/testing), and this request will use one of them.';
  if (!pack)
    return 'Your newest set has no active pack for this request. Choose **Reset packs** on [Test & Fix](/portal/testing).';
  return pack.state === 'ACTIVE'
    ? 'This request uses a pack from your newest set.'
    : 'You have already dispensed this pack. Undo the dispense with the next request before you send this one again.';
}

/**
 * Replaces placeholders such as `{{userId}}`.
 * `{{curl G110 ACTIVE}}` becomes a curl command for each shell, and `{{request …}}` puts the XML before them.
 * `{{packSource G110 ACTIVE}}` says which pack that request uses.
 * `{{activePack}}` becomes a pack's scheme and four values, as the arguments of a program.
 */
export function fillInExamples(markdown: string, values: ExampleValues): string {
  const { portalUrl, sandboxUrl, userId = 'YOUR-USER-ID', setName } = values;
  const activePack = packFor('G110', 'ACTIVE', values);
  const { scheme, productCode, batchId, expiryDate, serialNumber } = activePack ?? NO_PACK;
  const texts: Record<string, string> = {
    userId,
    portalUrl,
    sandboxUrl,
    singlePackUrl: sandboxUrl + servicePath('SinglePack', 'v5'),
    pkiUrl: sandboxUrl + servicePath('Pki', 'v5'),
    activePack: [scheme, productCode, batchId, expiryDate, serialNumber].join(' '),
    activePackSource: describeSource(activePack, values),
  };
  return markdown.replace(
    /\{\{(\w+)(?: (\w+))?(?: (\w+))?\}\}/g,
    (placeholder, name: string, code?: string, scenario?: string) => {
      if (!code) return texts[name] ?? placeholder;
      const pack = scenario ? packFor(code, scenario, values) : undefined;
      if (name === 'packSource') return describeSource(pack, values);
      const operation = operationOf(code);
      const sender = { userId, softwareName: setName ?? 'Tutorial', clientTrxId: `tutorial-${code}` };
      const xml = sampleRequest(operation, sender, { packs: pack ? [pack] : [] });
      const commands = SHELLS.map((shell) => fence(shell, curlScript(shell, { url: sandboxUrl, ...PEM_FILES }, xml)));
      return (name === 'curl' ? commands : [fence('xml', xml), ...commands]).join('\n\n');
    },
  );
}
