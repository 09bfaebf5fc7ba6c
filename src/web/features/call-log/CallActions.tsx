import { Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { CurlCommand } from '../credentials/CurlCommand.tsx';
import type { LoggedCall } from './logged-call.ts';
import { noteOnAddress, wholeRequest, whyNotSendable } from './logged-request.ts';

export function CallActions({ call }: { call: LoggedCall }): ReactNode {
  const [showsCurl, { toggle }] = useDisclosure();
  const xml = wholeRequest(call);
  const id = call.nmvsTrxId;
  return (
    <Stack gap="sm">
      <Group gap="xs">
        {!whyNotSendable(call) && (
          <IfAllowed route={tryCallRoutes.send}>
            <ButtonLink variant="default" size="xs" to="/portal/testing" search={{ view: 'try', call: id }}>
              Change and send again
            </ButtonLink>
          </IfAllowed>
        )}
        {xml && (
          <Button variant="default" size="xs" aria-expanded={showsCurl} onClick={toggle}>
            Copy as curl
          </Button>
        )}
        <ButtonLink variant="default" size="xs" to="/portal/contact" search={{ trx: id }}>
          Ask support about this call
        </ButtonLink>
      </Group>
      {showsCurl && noteOnAddress(call) && <Text size="sm">{noteOnAddress(call)}</Text>}
      {xml && showsCurl && <CurlCommand title="This call with curl" xml={xml} />}
    </Stack>
  );
}
