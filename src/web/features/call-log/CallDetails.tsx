import { Checkbox, Group, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { indentXml } from '../../../domain/indent-xml.ts';
import { formatGibibytes, KEPT_DAYS, QUOTAS } from '../../../domain/retention.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { CodeBlock, CodeValue } from '../../ui/code.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { BulkProgress } from './BulkProgress.tsx';
import { CallBadges, CallDiagnosis } from './Diagnosis.tsx';
import type { LoggedCall } from './logged-call.ts';
import { ReturnCode } from './ReturnCode.tsx';

function Message({ title, xml, asSent }: { title: string; xml: string; asSent: boolean }): ReactNode {
  const text = useMemo(() => (asSent ? xml : indentXml(xml)), [xml, asSent]);
  return <CodeBlock title={title} text={text || '(not read)'} copy={xml} xml />;
}

interface Props {
  call: LoggedCall;
  /** Staff see only the user's ID. */
  userName?: string;
  children?: ReactNode;
}

export function CallDetails({ call, userName, children }: Props): ReactNode {
  const [{ raw }, setParams] = useSearchParams();
  // An XML error gives a line and column in the original request, so that request is not reformatted.
  const isUnreadable = call.returnCode.startsWith('NMVS_TE_XM');
  return (
    <Stack>
      <CallDiagnosis call={call} />
      <Facts
        facts={{
          Answer: (
            <>
              <ReturnCode {...call} />
              <Text size="sm" mt={4}>
                {call.description}
              </Text>
              <CallBadges {...call} />
            </>
          ),
          'Alert id': call.alertId && <CodeValue>{call.alertId}</CodeValue>,
          Received: `${formatDateTime(call.startDate, { seconds: true })}, interface ${call.version}`,
          User: call.userId && (
            <>
              <CodeValue>{call.userId}</CodeValue> {userName}
            </>
          ),
          SubUserId: call.subUserId && <CodeValue>{call.subUserId}</CodeValue>,
          ClientTrxId: call.extTrxId && <CodeValue>{call.extTrxId}</CodeValue>,
          NMVSTrxId: <CodeValue>{call.nmvsTrxId}</CodeValue>,
          Software: [call.softwareName, call.softwareVersion].filter(Boolean).join(' '),
          'Test set': call.testSets.map(({ name }) => name).join(', '),
          Bulk: call.bulk && <BulkProgress bulk={call.bulk} />,
        }}
      />
      {children}
      <Group justify="space-between">
        <Title order={3}>Messages</Title>
        {call.inputData !== undefined && (
          <Checkbox
            label="Show as sent"
            checked={Boolean(raw)}
            onChange={({ target }) => setParams({ raw: target.checked ? '1' : undefined })}
          />
        )}
      </Group>
      {call.inputData === undefined ? (
        <Text size="sm" c="dimmed">
          The request and response are no longer kept. They are removed after {KEPT_DAYS.callBodies} days, or earlier
          when a supplier’s newer messages reach {formatGibibytes(QUOTAS.bodyBytes)}. The other details of a call are
          kept for up to {KEPT_DAYS.calls} days.
        </Text>
      ) : (
        <>
          <Message title="Request" xml={call.inputData} asSent={Boolean(raw) || isUnreadable} />
          <Message title="Response" xml={call.outputData ?? ''} asSent={Boolean(raw)} />
        </>
      )}
    </Stack>
  );
}
