import { Button, Group, Stack, Title } from '@mantine/core';
import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { baselineRoutes, type ProtocolDraft } from '../../../contract/baseline.ts';
import { CHAPTERS, protocolSchema } from '../../../contract/protocol.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { CarriedOverNotice } from './CarriedOverNotice.tsx';
import { ProtocolChapter, SECTIONS } from './ProtocolChapter.tsx';
import { readDraft, saveDraft } from './protocol-drafts.ts';
import { applyEdits } from './protocol-edits.ts';
import type { StatusItem } from './statuses.tsx';
import { useSavedDraft } from './use-saved-draft.ts';

const INVALID = 'There are invalid/required inputs. Please check the fields marked in red.';

interface Props {
  item: StatusItem;
  userId: string;
  draft: ProtocolDraft;
  reloadDraft(): Promise<ProtocolDraft>;
  onSubmitted(item: StatusItem): void;
}

export function ProtocolForm({ item, userId, draft, reloadDraft, onSubmitted }: Props): ReactNode {
  const statusId = item.id;
  const draftId = { userId, statusId };
  const { chapter8Required, questions } = draft;
  const [params, setParams] = useSearchParams();
  const chapter = Math.min(pageNumber(params.chapter), CHAPTERS.length);
  const sections = SECTIONS[chapter];
  const isLast = chapter === CHAPTERS.length;
  const schema = useMemo(() => protocolSchema(chapter8Required, questions), [chapter8Required, questions]);
  const [defaults] = useState(() => applyEdits(draft, readDraft(draftId)));
  const form = useApiForm({
    schema,
    defaults,
    submit: (protocol): Promise<StatusItem> =>
      api(baselineRoutes.submitProtocol, { body: { ...protocol, statusId, revision: saved.revision() } }),
    onDone(submitted) {
      saveDraft(draftId, {});
      onSubmitted(submitted);
    },
  });
  const { fields } = form;
  const saved = useSavedDraft(fields, draftId, draft);

  const heading = useRef<HTMLHeadingElement>(null);
  /** The chapters that stopped the last submission. */
  const [incomplete, setIncomplete] = useState<number[]>([]);
  function open(number: number): void {
    setIncomplete([]);
    setParams({ chapter: String(number) });
    heading.current?.focus();
  }

  // The summary lists the errors of the fields on the screen, so it must wait until their chapter is open.
  const sectionsToFix = chapter === incomplete[0] ? sections : undefined;
  const validate = useEffectEvent(form.validate);
  useEffect(() => {
    if (sectionsToFix) void validate(sectionsToFix);
  }, [sectionsToFix]);

  const [isReloading, setIsReloading] = useState(false);
  async function submit(event: FormEvent): Promise<void> {
    // A live event may still be on its way.
    setIsReloading(true);
    saved.follow(await reloadDraft());
    setIsReloading(false);
    const issues = schema.safeParse(fields.getValues()).error?.issues ?? [];
    const chapters = Object.entries(SECTIONS)
      .filter(([, names]) => issues.some(({ path }) => names?.some((name) => path[0] === name)))
      .map(([number]) => Number(number));
    if (!chapters[0]) return form.onSubmit(event);
    open(chapters[0]);
    setIncomplete(chapters);
  }

  async function proceed(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isLast) await submit(event);
    else if (!sections || (await form.validate(sections))) open(chapter + 1);
  }

  return (
    <>
      <CarriedOverNotice draft={draft} />
      <Group component="nav" aria-label="Chapters" gap={4}>
        {CHAPTERS.map((title, index) => (
          <Button
            key={title}
            size="xs"
            variant={index + 1 === chapter ? 'filled' : 'default'}
            aria-current={index + 1 === chapter ? 'step' : undefined}
            onClick={() => open(index + 1)}
          >
            {index + 1}. {title}
          </Button>
        ))}
      </Group>
      <Stack className="panel">
        <Title order={2} ref={heading} tabIndex={-1}>
          {chapter}. {CHAPTERS[chapter - 1]}
        </Title>
        {sectionsToFix && (
          <Notice tone="warn" title="The protocol was not submitted">
            First complete {incomplete.map((number) => `“${number}. ${CHAPTERS[number - 1]}”`).join(', ')}. Then submit
            it again.
          </Notice>
        )}
        <Form
          form={{ ...form, onSubmit: proceed }}
          noPrompt
          invalidTitle={INVALID}
          explain="The protocol was not submitted. Your draft is kept."
        >
          <ProtocolChapter key={chapter} number={chapter} item={item} draft={draft} />
          <Group gap="xs" mt="sm">
            <Button variant="default" disabled={chapter === 1} onClick={() => open(chapter - 1)}>
              Back
            </Button>
            <Button type="submit" mr="auto" loading={isReloading || fields.formState.isSubmitting}>
              {isLast ? 'Submit' : 'Next'}
            </Button>
            {sections && (
              <ConfirmButton
                label="Reset this section"
                variant="subtle"
                title="Reset this section?"
                consequence="What you typed in this chapter will be replaced by the values from your profile and the log."
                action={async () => saved.reset(sections)}
              />
            )}
            <ConfirmButton
              label="Reset all"
              variant="subtle"
              title="Reset the whole protocol?"
              consequence="Everything that you typed will be replaced by the values from your profile and the log."
              action={async () => saved.reset()}
            />
          </Group>
        </Form>
      </Stack>
    </>
  );
}
