import { Button, Group, Stack } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import type { ApiError } from '../../../contract/errors.ts';
import type { RouteInput } from '../../../contract/route.ts';
import type { tryCallRoutes } from '../../../contract/try-call.ts';
import { useApi } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { takeLostFocus } from '../../ui/take-lost-focus.ts';
import { ErrorNotice, Notice, type Tone } from '../../ui/tones.tsx';
import { AnswerParts } from '../call-log/AnswerParts.tsx';
import { BulkProgress } from '../call-log/BulkProgress.tsx';
import { CallBadges, CallDiagnosis } from '../call-log/Diagnosis.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import type { LoggedCall } from '../call-log/logged-call.ts';
import { failureTitle } from './failure-title.ts';

export type Sending = UseMutationResult<LoggedCall, ApiError, RouteInput<typeof tryCallRoutes.send>>;

const TONES: Record<LoggedCall['outcome'], Tone> = { SUCCESS: 'good', ALERT: 'bad', REFUSED: 'warn', HIDDEN: 'info' };

function FetchResult({ call, sending }: { call: LoggedCall; sending: Sending }): ReactNode {
  const operation = call.businessProcessId === 'G195' ? 'G196' : 'G188';
  const body = { operation, ticket: call.nmvsTrxId, userId: call.userId };
  return (
    <Group>
      <Button variant="default" size="xs" onClick={() => sending.mutate({ body })}>
        Fetch the result with {operation}
      </Button>
      {call.bulk && <BulkProgress bulk={call.bulk} />}
    </Group>
  );
}

/** A result may not be ready yet. The button that asked for it has gone with the bulk's answer. */
function AskAgain({ sending: { variables, mutate } }: { sending: Sending }): ReactNode {
  return (
    variables?.body.ticket && (
      <Group>
        <Button variant="default" size="xs" onClick={() => mutate(variables)}>
          Ask for the result again
        </Button>
      </Group>
    )
  );
}

function Answer({ sent, sending }: { sent: LoggedCall; sending: Sending }): ReactNode {
  // A bulk's progress and its diagnoses arrive later.
  const call = useApi(callLogRoutes.one, { params: { id: sent.nmvsTrxId } }).data ?? sent;
  const title = `${describeOperation(call.businessProcessId)}: ${call.returnCode}`;
  return (
    <Stack gap="sm">
      <Notice tone={TONES[call.outcome]} title={title} announce>
        {call.description}{' '}
        {call.conditions?.includes('LOST_REPLY') && 'The reply was lost, so your software would not have received it. '}
        <TextLink to="/portal/testing" search={{ view: 'calls', trx: call.nmvsTrxId }}>
          Open this call in the log
        </TextLink>
      </Notice>
      <CallBadges conditions={call.conditions} />
      <CallDiagnosis call={call} />
      {call.bulk && <FetchResult call={call} sending={sending} />}
      {call.outcome !== 'SUCCESS' && <AskAgain sending={sending} />}
      <AnswerParts xml={call.outputData} />
    </Stack>
  );
}

/** The answer to the last call that the portal sent, or why there is none. */
export function SentCall({ sending }: { sending: Sending }): ReactNode {
  if (sending.error)
    return (
      <>
        <ErrorNotice error={sending.error} title={failureTitle(sending.error)} ref={takeLostFocus} />
        <AskAgain sending={sending} />
      </>
    );
  return sending.data && <Answer key={sending.data.nmvsTrxId} sent={sending.data} sending={sending} />;
}
