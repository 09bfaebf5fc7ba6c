import { NativeSelect, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { nameWithId, type SandboxUser, userOptions } from '../../api/use-sandbox-users.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { UserIsGone } from '../credentials/UserIsGone.tsx';
import { ConditionSection } from './ConditionSection.tsx';
import { CredentialConditions } from './CredentialConditions.tsx';
import { HubForm, RecallForm, SlowBulksForm, UndoLimitForm } from './condition-forms.tsx';
import { FaultForm } from './FaultForm.tsx';
import { ResetSets } from './ResetSets.tsx';

/** `user` is the chosen user, or the first user if the whole company is chosen. */
function ConditionPanels({ user, isOneUser }: { user: SandboxUser; isOneUser: boolean }): ReactNode {
  const userId = isOneUser ? user.userId : undefined;
  const who = isOneUser ? nameWithId(user) : 'all users';
  const precedence = isOneUser ? 'A fault of the whole company applies after it.' : 'A user’s own fault is used first.';
  return (
    <>
      <Panel
        title="Connection problems and return codes"
        lead={`The fault applies to the next calls of ${who}, including pings. A new fault replaces the previous one. ${precedence}`}
      >
        <FaultForm userId={userId} />
      </Panel>
      <Panel
        title="Expiring credentials"
        lead={`These apply only to ${nameWithId(user)}${isOneUser ? '' : ', your first user, because each user has its own credentials'}. Each lasts until your software fixes it, or until you end it at the top of the page.`}
      >
        <CredentialConditions key={user.userId} user={user} />
      </Panel>
      <Panel
        title="Packs of another market"
        lead={`These packs are checked through the European hub. While it fails, they cannot be verified or changed, but other packs work. This applies to ${who}. Use the INTERMARKET pack of a set.`}
      >
        <HubForm userId={userId} />
      </Panel>
      <Panel title="Packs and bulks" lead={`These apply to ${who}.`}>
        <SimpleGrid cols={{ base: 1, md: 3 }} spacing="xl">
          <ConditionSection
            title="Too late to undo"
            effect="A change that is older than 240 hours cannot be undone: the undo call gets NMVS_NC_PCK_20. This limit does not apply to locked packs."
          >
            <UndoLimitForm userId={userId} />
          </ConditionSection>
          <ConditionSection
            title="Recall"
            effect="The packs of the batch are reported as inactive and recalled, and cannot be dispensed."
          >
            <RecallForm userId={userId} />
          </ConditionSection>
          <ConditionSection
            title="Slow bulks"
            effect="The result of each new bulk is delayed. Until it is ready, a request for the result gets NMVS_FE_TX_02."
          >
            <SlowBulksForm userId={userId} />
          </ConditionSection>
        </SimpleGrid>
      </Panel>
    </>
  );
}

/** The URL parameter `user` says whom new conditions apply to. */
export function Conditions({ users }: { users: SandboxUser[] }): ReactNode {
  const [{ user: chosen }, setParams] = useSearchParams();
  // A user that is gone must not turn into the whole company, or the next click would disturb everybody.
  const user = users.find(({ userId, isFirst }) => (chosen ? userId === chosen : isFirst));
  return (
    <>
      <Panel
        title="Simulate failures"
        lead="A condition is a simulated failure that you switch on. It is marked in your log, and cannot help a baseline step to pass."
      >
        <NativeSelect
          label="Apply conditions to"
          maw={480}
          data={[{ value: '', label: 'The whole company' }, ...userOptions(users, chosen)]}
          value={chosen ?? ''}
          onChange={({ target }) => setParams({ user: target.value })}
        />
        {!chosen && (
          <Text size="sm">
            This also affects your colleagues and your pipelines. To test alone, choose one user, or{' '}
            <TextLink search={{ view: 'users' }}>create a user of your own</TextLink>.
          </Text>
        )}
        {chosen && !user && <UserIsGone userId={chosen}>Choose another user above, or the whole company.</UserIsGone>}
      </Panel>
      {user && <ConditionPanels user={user} isOneUser={Boolean(chosen)} />}
      <Panel
        title="Reset test packs"
        lead="Return the packs of a standard set to their original state, so that you can use the same labels again. This affects all users, because they share the packs."
      >
        <ResetSets />
      </Panel>
    </>
  );
}
