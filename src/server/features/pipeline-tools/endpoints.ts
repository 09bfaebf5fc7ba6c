import { readFile } from 'node:fs/promises';
import { pipelineToolRoutes } from '../../../contract/pipeline-tools.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { shippedPath } from '../../platform/shipped/shipped-files.ts';

/** The CI examples have this address in place of the portal's. */
const PLACEHOLDER_URL = 'https://portal.example';

export function pipelineToolEndpoints({ config }: Platform): Endpoint[] {
  return [
    endpoint(pipelineToolRoutes.download, async ({ params: { name } }) => {
      const content = await readFile(shippedPath(`dist/pipeline-tools/${name}`));
      if (name.endsWith('.mjs')) return { name, type: 'text/javascript; charset=utf-8', content };
      const example = content.toString().replaceAll(PLACEHOLDER_URL, () => config.publicUrl);
      return { name, type: 'application/yaml', content: Buffer.from(example) };
    }),
  ];
}
