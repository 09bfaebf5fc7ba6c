import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { countOf } from '../../../domain/format-count.ts';
import { formatDate } from '../../../domain/time.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { MailingStatus } from '../../ui/MailingStatus.tsx';
import { MailPreview } from '../../ui/MailPreview.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import type { Article } from './ArticleForm.tsx';

const SEND = 'Send as newsletter';

const subscribers = (count: number): string => countOf(count, 'subscriber');

export function NewsletterStatus({ newsletter, newsletterSentAt }: Article): ReactNode {
  if (!newsletterSentAt) return null;
  return (
    <MailingStatus mails={newsletter}>
      Newsletter of {formatDate(newsletterSentAt)}
      {newsletter ? ` to ${subscribers(newsletter.recipients)}:` : '. Its mails were not counted.'}
    </MailingStatus>
  );
}

function Confirmation({ id, title, content, close }: Article & { close(): void }): ReactNode {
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
            <>
              <Text>It will be mailed to {subscribers(recipients)} in its countries. You can send it only once.</Text>
              <MailPreview to={subscribers(recipients)} subject={title}>
                <Markdown>{content}</Markdown>
              </MailPreview>
            </>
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

export function SendNewsletterButton(article: Article): ReactNode {
  return (
    <DialogButton label={SEND} title={`Mail “${article.title}”?`} size="compact-sm" width="lg">
      {(close) => <Confirmation {...article} close={close} />}
    </DialogButton>
  );
}
