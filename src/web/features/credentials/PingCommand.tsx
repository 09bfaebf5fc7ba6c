import type { ReactNode } from 'react';
import { operationOf } from '../../../domain/operations.ts';
import { samplePing } from '../../../domain/soap/sample-request.ts';
import { CurlCommand } from './CurlCommand.tsx';

export function PingCommand({ passphrase }: { passphrase?: string }): ReactNode {
  return (
    <CurlCommand title="Ping the sandbox" xml={samplePing(operationOf('PingSinglePack'))} passphrase={passphrase} />
  );
}
