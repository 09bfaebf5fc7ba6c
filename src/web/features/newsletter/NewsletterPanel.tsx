import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { accountRoutes } from '../../../contract/accounts.ts';
import { useAction } from '../../api/queries.ts';
import { Panel } from '../../ui/Page.tsx';
import { ErrorNotice } from '../../ui/tones.tsx';

export function NewsletterPanel({ subscribed }: { subscribed: boolean }): ReactNode {
  const { mutate, isPending, variables, error } = useAction(accountRoutes.subscribe);
  return (
    <Panel title="Newsletter" lead="News of releases and changes to the interface, by e-mail.">
      <ErrorNotice error={error} />
      <Checkbox
        size="md"
        label="Send me the newsletter"
        checked={isPending ? variables.body.optIn : subscribed}
        onChange={({ target }) => mutate({ body: { optIn: target.checked } })}
      />
    </Panel>
  );
}
