import { Button, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { PASSWORD_PLACEHOLDER } from '../../../domain/soap/sample-request.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { CurlCommand } from '../credentials/CurlCommand.tsx';
import type { LoggedCall } from './logged-call.ts';

/** The request as it can be sent again, or undefined if the log does not have all of it. */
export function wholeRequest({ inputData }: LoggedCall): string | undefined {
  if (!inputData || inputData.endsWith('The rest is cut. -->')) return undefined;
  return inputData.replace(/(?<=[:<]Password>)\*{8}(?=<)/g, PASSWORD_PLACEHOLDER);
}

export function CallActions({ call }: { call: LoggedCall }): ReactNode {
  const [showsCurl, { toggle }] = useDisclosure();
  const xml = wholeRequest(call);
  const id = call.nmvsTrxId;
  return (
    <Stack gap="sm">
      <Group gap="xs">
        {xml && (
          <>
            <IfAllowed route={tryCallRoutes.send}>
              <ButtonLink variant="default" size="xs" to="/portal/testing" search={{ view: 'try', call: id }}>
                Change and send again
              </ButtonLink>
            </IfAllowed>
            <Button variant="default" size="xs" aria-expanded={showsCurl} onClick={toggle}>
              Copy as curl
            </Button>
          </>
        )}
        <ButtonLink variant="default" size="xs" to="/portal/contact" search={{ trx: id }}>
          Ask support about this call
        </ButtonLink>
      </Group>
      {xml && showsCurl && <CurlCommand title="This call with curl" xml={xml} />}
    </Stack>
  );
}
