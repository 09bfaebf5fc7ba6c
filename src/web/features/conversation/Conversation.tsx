import { Stack, Text } from '@mantine/core';
import { IconLock, IconMessageQuestion } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { commentRoutes } from '../../../contract/comments.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { describePlace, isSamePlace } from '../../../domain/checks/waivers.ts';
import { Message, Thread } from '../../ui/Thread.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { CommentForm, type CommentFormProps } from './CommentForm.tsx';

type Comment = RouteAnswer<typeof commentRoutes.ofBaseline>[number] & { internal?: boolean };

function Badges({ testCase, step, internal, question, awaitsAnswer }: Comment): ReactNode {
  return (
    <>
      {testCase && (
        <Text size="xs">
          about <code>{describePlace({ testCase, step })}</code>
        </Text>
      )}
      {internal && (
        <Status tone="warn" icon={IconLock}>
          Internal note
        </Status>
      )}
      {question && (
        <Status tone={awaitsAnswer ? 'warn' : 'info'} icon={IconMessageQuestion}>
          {awaitsAnswer ? 'Waiting for an answer' : 'Question'}
        </Status>
      )}
    </>
  );
}

interface Props extends CommentFormProps {
  comments: Comment[];
  mayWrite?: boolean;
}

/** The comments, and the form for the next one. With `place`, it shows only those about that step. */
export function Conversation({ comments, mayWrite = true, ...form }: Props): ReactNode {
  const { place, kinds } = form;
  const side = kinds ? 'STAFF' : 'SUPPLIER';
  const shown = comments.filter(({ testCase = '', step }) => !place || isSamePlace(place, { testCase, step }));
  const open = side === 'SUPPLIER' ? shown.filter(({ awaitsAnswer }) => awaitsAnswer) : [];
  const isAskedElsewhere =
    side === 'SUPPLIER' && comments.some((comment) => comment.awaitsAnswer && !open.includes(comment));
  const isAboutOnePlace = new Set(open.map(({ testCase, step }) => `${testCase} ${step}`)).size === 1;
  return (
    <Stack>
      {shown.length === 0 ? (
        <Text size="sm" c="dimmed">
          Nobody has written about this {place ? 'step ' : ''}yet.
        </Text>
      ) : (
        <Thread label="Comments">
          {shown.map((comment) => (
            <Message
              key={comment.id}
              by={comment.side === side ? comment.by : `${comment.by} (${side === 'STAFF' ? 'supplier' : 'reviewer'})`}
              at={comment.at}
              text={comment.text}
              isOwn={comment.side === side}
              isInternal={comment.internal}
              badges={<Badges {...comment} />}
            />
          ))}
        </Thread>
      )}
      {mayWrite && isAskedElsewhere && (
        <Notice tone="warn">
          The reviewer has asked a question about something else. Any message counts as your answer, so read that
          question first. It is linked at the top of the page.
        </Notice>
      )}
      {mayWrite && <CommentForm {...form} asked={open.length === 0 ? undefined : isAboutOnePlace ? open[0] : {}} />}
    </Stack>
  );
}
