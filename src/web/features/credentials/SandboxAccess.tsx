import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { credentialRoutes } from '../../../contract/credentials.ts';
import { useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { IfAllowed } from '../../ui/IfAllowed.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { UserDetails } from './UserDetails.tsx';
import { DownloadStep, type FlowStep, UsernameFlow } from './UsernameFlow.tsx';

/** The company's first sandbox user, which is requested here and whose credentials come by mail. */
export function SandboxAccess(): ReactNode {
  const [step, setStep] = useState<FlowStep>('SELECT_ENV');
  const isInProgress = step === 'CREATION' || step === 'REQUEST_NMVS_USERNAME_SUBMITTED';
  const users = useSandboxUsers();
  const user = users.data?.find(({ isFirst }) => isFirst);
  return (
    <Panel
      id="sandbox"
      title="Sandbox username"
      lead="Your software signs in to the sandbox with its own user, password and client certificate. This is your company’s first user."
      actions={
        user && (
          <ButtonLink variant="default" to="/portal/sandbox" search={{ view: 'users' }}>
            All sandbox users
          </ButtonLink>
        )
      }
    >
      <Loaded query={users}>
        {() => (
          <>
            <IfAllowed
              route={credentialRoutes.requestUsername}
              otherwise={!user && <Text size="sm">No colleague has requested it yet.</Text>}
            >
              {!user || isInProgress ? (
                <UsernameFlow step={step} onStep={setStep} />
              ) : (
                user.tanUnused && <DownloadStep />
              )}
            </IfAllowed>
            {user && <UserDetails user={user} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
