import { Button, Group, Stack, Title } from '@mantine/core';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { CHAPTERS, type Protocol, protocolSchema } from '../../../contract/protocol.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton } from '../../ui/dialogs.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { ProtocolChapter, SECTIONS } from './ProtocolChapter.tsx';
import { clearDraft, saveDraft, withBlanks, withDraft } from './protocol-drafts.ts';
import type { StatusItem } from './statuses.tsx';

const INVALID = 'There are invalid/required inputs. Please check the fields marked in red.';

export function ProtocolForm({
  item,
  draft,
  onSubmitted,
}: {
  item: StatusItem;
  draft: RouteAnswer<typeof baselineRoutes.draft>;
  onSubmitted(): void;
}): ReactNode {
  const { id: statusId, swsUser: email } = item;
  const { protocol: prefilled, chapter8Required, countryName } = draft;
  const [params, setParams] = useSearchParams();
  const chapter = Math.min(pageNumber(params.chapter), CHAPTERS.length);
  const section = SECTIONS[chapter];
  const isLast = chapter === CHAPTERS.length;
  const [{ schema, defaults }] = useState(() => ({
    schema: protocolSchema(chapter8Required),
    defaults: withDraft(email, statusId, prefilled),
  }));
  const form = useApiForm({
    schema,
    defaults,
    submit: (protocol) => api(baselineRoutes.submitProtocol, { body: { ...protocol, statusId } }),
    onDone() {
      clearDraft(email, statusId);
      onSubmitted();
    },
  });
  const { fields } = form;
  useEffect(
    () => fields.watch((values) => saveDraft(email, statusId, prefilled, values as Protocol)).unsubscribe,
    [fields, email, statusId, prefilled],
  );

  const heading = useRef<HTMLHeadingElement>(null);
  function open(number: number): void {
    setParams({ chapter: String(number) });
    heading.current?.focus();
  }

  /** "Next" validates this chapter. "Submit" validates all chapters, and opens the first invalid one. */
  async function proceed(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!isLast) {
      if (!section || (await form.validate(section))) open(chapter + 1);
      return;
    }
    const invalid = schema.safeParse(fields.getValues()).error?.issues[0]?.path[0] as keyof Protocol | undefined;
    if (!invalid) return form.onSubmit(event);
    open(Number(Object.entries(SECTIONS).find(([, name]) => name === invalid)?.[0]));
    await form.validate(invalid);
  }

  const reset = (values: Protocol) => async (): Promise<void> =>
    fields.reset(withBlanks(values, fields.getValues() as Protocol));
  return (
    <>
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
        <Form
          form={{ ...form, onSubmit: proceed }}
          noPrompt
          invalidTitle={INVALID}
          explain="The protocol was not submitted. Your draft is kept."
        >
          <ProtocolChapter
            key={chapter}
            number={chapter}
            item={item}
            countryName={countryName}
            chapter8Required={chapter8Required}
          />
          <Group gap="xs" mt="sm">
            <Button variant="default" disabled={chapter === 1} onClick={() => open(chapter - 1)}>
              Back
            </Button>
            <Button type="submit" mr="auto" loading={fields.formState.isSubmitting}>
              {isLast ? 'Submit' : 'Next'}
            </Button>
            {section && (
              <ConfirmButton
                label="Reset this section"
                variant="subtle"
                title="Reset this section?"
                consequence="What you typed in this chapter will be replaced by the values from your profile and the log."
                action={() => reset({ ...(fields.getValues() as Protocol), [section]: prefilled[section] })()}
              />
            )}
            <ConfirmButton
              label="Reset all"
              variant="subtle"
              title="Reset the whole protocol?"
              consequence="Everything that you typed will be replaced by the values from your profile and the log."
              action={reset(prefilled)}
            />
          </Group>
        </Form>
      </Stack>
    </>
  );
}
