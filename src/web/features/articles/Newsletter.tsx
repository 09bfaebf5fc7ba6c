import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { articleRoutes, type NewsletterProgress } from '../../../contract/articles.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { formatDate } from '../../../domain/time.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { ErrorNotice, Notice, Status, type Tone } from '../../ui/tones.tsx';
import type { Article } from './ArticleForm.tsx';

const SEND = 'Send as newsletter';

const PARTS: [count: keyof NewsletterProgress, tone: Tone][] = [
  ['mailed', 'good'],
  ['waiting', 'info'],
  ['failed', 'bad'],
  ['cancelled', 'idle'],
];

const subscribers = (count: number): string => `${formatCount(count)} ${count === 1 ? 'subscriber' : 'subscribers'}`;

/** What has happened to the mails of an item's newsletter. */
export function NewsletterStatus({ newsletter, newsletterSentAt }: Article): ReactNode {
  if (!newsletterSentAt) return null;
  return (
    <Group role="status" gap={6} mt={4}>
      <Text fz="0.8125rem" c="dimmed">
        Newsletter of {formatDate(newsletterSentAt)}
        {newsletter ? ` to ${subscribers(newsletter.recipients)}:` : '. Its mails were not counted.'}
      </Text>
      {PARTS.filter(([part]) => newsletter?.[part]).map(([part, tone]) => (
        <Status key={part} tone={tone}>
          {formatCount(newsletter?.[part] ?? 0)} {part}
        </Status>
      ))}
      {Boolean(newsletter?.failed) && (
        <Text fz="0.8125rem">
          <TextLink to="/console/jobs">See the failed mails</TextLink>
        </Text>
      )}
    </Group>
  );
}

function Confirmation({ id, close }: { id: string; close(): void }): ReactNode {
  const params = { id };
  const audience = useApi(articleRoutes.newsletterRecipients, { params }, { gcTime: 0 });
  // If the last subscriber has just left, the dialog stays open and says so.
  const { mutate, isPending, error } = useAction(
    articleRoutes.sendNewsletter,
    ({ recipients }) => recipients > 0 && close(),
  );
  return (
    <Loaded query={audience}>
      {({ recipients }) => (
        <Stack>
          <ErrorNotice error={error} />
          {recipients > 0 ? (
            <Text>It will be mailed to {subscribers(recipients)} in its countries. You can send it only once.</Text>
          ) : (
            <Notice tone="info" title="There is nobody to mail it to">
              No supplier in this item’s countries has subscribed to the newsletter. You can send it later.
            </Notice>
          )}
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
            {recipients > 0 && (
              <Button loading={isPending} onClick={() => mutate({ params })}>
                {SEND}
              </Button>
            )}
          </Group>
        </Stack>
      )}
    </Loaded>
  );
}

export function SendNewsletterButton({ id, title }: Article): ReactNode {
  return (
    <DialogButton label={SEND} title={`Mail ${title}?`} size="compact-sm">
      {(close) => <Confirmation id={id} close={close} />}
    </DialogButton>
  );
}
