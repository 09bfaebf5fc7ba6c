import { documentRoutes } from '../../../contract/documents.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { readShippedFolder, splitTitle } from '../../platform/shipped/shipped-markdown.ts';
import { exampleValuesFor } from './example-values.ts';
import { fillInExamples } from './fill-in-examples.ts';

export function tutorialEndpoints(platform: Platform): Endpoint[] {
  const chapters = readShippedFolder('content/tutorials').map(splitTitle);
  return [
    endpoint(documentRoutes.tutorials, async ({ caller, query }) => {
      const values = await exampleValuesFor(platform, caller, query.userId);
      return chapters.map(({ title, markdown }) => ({ title, markdown: fillInExamples(markdown, values) }));
    }),
  ];
}
