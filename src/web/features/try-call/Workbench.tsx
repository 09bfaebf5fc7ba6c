import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconSend } from '@tabler/icons-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { tryCallRoutes } from '../../../contract/try-call.ts';
import { PASSWORD_PLACEHOLDER, placeholdersIn } from '../../../domain/soap/sample-request.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { focusMain } from '../../ui/focus-main.ts';
import { UnsavedChangesPrompt } from '../../ui/form/UnsavedChangesPrompt.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { useReportUnsaved } from '../../ui/unsaved-input.ts';
import type { LoggedCall } from '../call-log/logged-call.ts';
import { editableRequest, noteOnAddress, whyNotSendable } from '../call-log/logged-request.ts';
import { CurlCommand } from '../credentials/CurlCommand.tsx';
import { useSampleUser } from '../credentials/SampleUserChoice.tsx';
import { ChoiceFields } from './ChoiceFields.tsx';
import { SentCall } from './SentCall.tsx';
import { useChoices } from './use-choices.ts';

function AboutLoggedCall({ call }: { call: LoggedCall }): ReactNode {
  const [ownUserId] = useSampleUser();
  const isUserDeleted = useSandboxUsers().data?.every(({ userId }) => userId !== call.userId);
  const obstacle = whyNotSendable(call);
  if (obstacle) return <Notice tone="warn">{obstacle}</Notice>;
  return (
    <Notice tone="info">
      This is the request of the call {call.extTrxId || call.nmvsTrxId}. Change it, and send it again.{' '}
      {noteOnAddress(call)}
      {call.userId && isUserDeleted && ` Its user ${call.userId} was deleted, so name another, such as ${ownUserId}.`}
    </Notice>
  );
}

function describeRequest(xml: string): string {
  const needsPassword = xml.includes('G445Request') && xml.includes(PASSWORD_PLACEHOLDER);
  const missing = [...(needsPassword ? [PASSWORD_PLACEHOLDER] : []), ...placeholdersIn(xml)];
  return missing.length > 0
    ? `Before you send it, fill in ${missing.join(', ')}.`
    : 'You can edit it, for example to see what a wrong value does. The password is needed only in a G445.';
}

function Editor({ logged }: { logged?: LoggedCall }): ReactNode {
  const [, setParams] = useSearchParams();
  const [userId] = useSampleUser();
  const [ticket, setTicket] = useState<string>();
  const choices = useChoices(ticket);
  const given = useMemo(() => logged && editableRequest(logged), [logged]) ?? choices.xml;
  const field = useRef<HTMLTextAreaElement>(null);
  // A sent text is in the log, so other choices may replace it without a question.
  const [edit, setEdit] = useState<{ text: string; of: string; isSent?: boolean }>();
  const xml = edit && (edit.of === given || !edit.isSent) ? edit.text : given;
  const isUnsent = xml !== given && !edit?.isSent;
  useReportUnsaved(isUnsent, 'typed');
  const [showsCurl, { toggle }] = useDisclosure();
  const sending = useAction(tryCallRoutes.send, ({ bulk, nmvsTrxId }) => bulk && setTicket(nmvsTrxId));
  // The values that people want to change are at the end of a request, after its long header.
  useEffect(() => {
    if (field.current?.value === given) field.current.scrollTop = field.current.scrollHeight;
  }, [given]);

  function restore(): void {
    setEdit(undefined);
    field.current?.focus();
  }
  function startNewRequest(): void {
    focusMain();
    setParams({ call: undefined });
  }
  function send(): void {
    const onSuccess = (): void => setEdit((last) => (last?.text === xml ? { ...last, isSent: true } : last));
    sending.mutate({ body: { xml, userId } }, { onSuccess });
  }
  return (
    <>
      {logged ? (
        <AboutLoggedCall call={logged} />
      ) : (
        <fieldset disabled={isUnsent} style={{ border: 0, margin: 0, padding: 0, minWidth: 0 }}>
          <ChoiceFields choices={choices} />
        </fieldset>
      )}
      <Textarea
        label="Request"
        ref={field}
        description={describeRequest(xml)}
        rows={18}
        resize="vertical"
        wrap="off"
        spellCheck={false}
        autoCapitalize="none"
        readOnly={!logged && choices.isLoading}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: '0.8125rem' } }}
        value={xml}
        onChange={({ target }) => setEdit(target.value === given ? undefined : { text: target.value, of: given })}
      />
      <Group gap="xs">
        <Button
          leftSection={<IconSend size={16} />}
          loading={sending.isPending}
          disabled={!logged && choices.isLoading}
          onClick={send}
        >
          Send
        </Button>
        <Button variant="default" aria-expanded={showsCurl} onClick={toggle}>
          Copy as curl
        </Button>
        {isUnsent && (
          <ConfirmButton
            label="Discard my changes"
            title="Discard your changes?"
            consequence="You have not sent the changed request, so it will be lost."
            action={async () => setEdit(undefined)}
          />
        )}
        {xml !== given && !isUnsent && (
          <Button variant="default" onClick={restore}>
            Restore the original request
          </Button>
        )}
        {logged && !isUnsent && (
          <Button variant="subtle" onClick={startNewRequest}>
            Start a new request
          </Button>
        )}
      </Group>
      {isUnsent && !logged && (
        <Text size="sm" c="dimmed">
          To choose another operation or pack, first send or discard your changes.
        </Text>
      )}
      {showsCurl && <CurlCommand title="This request with curl" xml={xml} />}
      <SentCall sending={sending} />
      {isUnsent && <UnsavedChangesPrompt searchKey={['view', 'call']} />}
    </>
  );
}

function EditorOfCall({ id }: { id: string }): ReactNode {
  return <Loaded query={useApi(callLogRoutes.one, { params: { id } })}>{(call) => <Editor logged={call} />}</Loaded>;
}

/** Starts with the call that the URL parameter `call` names, or else with a new request. */
export function Workbench(): ReactNode {
  const [{ call }] = useSearchParams();
  return (
    <Panel
      title="Try a call"
      lead="The portal sends the request for you, so you need no certificate. The call follows the usual rules, changes packs, and appears in the log. It never counts towards a baseline."
    >
      <Stack>{call ? <EditorOfCall key={call} id={call} /> : <Editor />}</Stack>
    </Panel>
  );
}
