import type { ReactNode } from 'react';
import { siteRoutes } from '../../../contract/site.ts';
import { operationOf } from '../../../domain/operations.ts';
import { curlCommand, PEM_FILES, samplePing } from '../../../domain/soap/sample-request.ts';
import { useApi } from '../../api/queries.ts';
import { CodeBlock } from '../../ui/code.tsx';

export function PingCommand(): ReactNode {
  const url = useApi(siteRoutes.about, {}).data?.sandboxUrl;
  const ping = samplePing(operationOf('PingSinglePack'));
  return (
    url && (
      <CodeBlock
        title="Ping the sandbox (run this in the folder with your PEM files)"
        text={curlCommand({ url, ...PEM_FILES }, 'SinglePack', ping)}
      />
    )
  );
}
