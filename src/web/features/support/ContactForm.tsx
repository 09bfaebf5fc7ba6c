import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ISO_COUNTRIES } from '../../../contract/iso-countries.ts';
import { noticeRoutes } from '../../../contract/notices.ts';
import {
  CONTACT_REASONS,
  contactForm,
  ENVIRONMENT_LABELS,
  supportRoutes,
  URGENCY_LABELS,
  type ContactForm as Values,
} from '../../../contract/support.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { CodeValue } from '../../ui/code.tsx';
import { useCaptcha } from '../../ui/form/captcha.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { FieldRow } from '../../ui/form/FieldRow.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { countryOptions, plainOptions } from '../../ui/form/options.ts';
import { TextField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { ButtonLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

const INTENT_TONES = { info: 'info', warning: 'warn', error: 'bad' } as const;

function Announcement({ signedIn }: { signedIn: boolean }): ReactNode {
  const announcement = useApi(noticeRoutes.announcement, {}).data;
  return (
    announcement?.enabled &&
    (signedIn || !announcement.authenticated) && (
      <Notice tone={INTENT_TONES[announcement.intent]}>{announcement.text}</Notice>
    )
  );
}

interface Props {
  /** The pre-filled values of a signed-in supplier. A guest has none. */
  known?: Partial<Values>;
  /** A call of the supplier, and the notice about it that is shown until the message is sent. */
  attachment?: { nmvsTrxId: string; notice: ReactNode };
}

export default function ContactForm({ known, attachment }: Props): ReactNode {
  const captcha = useCaptcha();
  const [receipt, setReceipt] = useState<{ reference: string; id?: string }>();
  const form = useApiForm({
    schema: contactForm,
    defaults: { ...known },
    submit: (body) =>
      known
        ? api(supportRoutes.ask, { body: { ...body, nmvsTrxId: attachment?.nmvsTrxId } })
        : captcha.guard((token) => api(supportRoutes.askAsGuest, { body }, token)),
    onDone: (answer) => setReceipt(answer),
    clearWhenDone: true,
  });
  if (receipt)
    return (
      <Stack>
        <Notice tone="good" title="Your message has been submitted to our Support Team." announce>
          Your reference is <CodeValue>{receipt.reference}</CodeValue>. We will answer by mail.
          {!receipt.id && ' We have mailed you a private link, where you can add a reply or a file.'}
        </Notice>
        <Group>
          {receipt.id && (
            <ButtonLink to={`/portal/requests/${receipt.id}`}>Open the request, or attach a file</ButtonLink>
          )}
          <Button variant="default" onClick={() => setReceipt(undefined)}>
            Write another message
          </Button>
        </Group>
      </Stack>
    );
  return (
    <Stack>
      <Announcement signedIn={Boolean(known)} />
      {attachment?.notice}
      <Form
        form={form}
        submitLabel="Send message"
        explain={({ message, body }) =>
          body.fields
            ? undefined
            : {
                title: 'Support Request Submission Failed',
                text: `Reason: ${message}\nWe apologize for the inconvenience. Please try again later.`,
              }
        }
      >
        <FieldRow>
          <TextField name="firstName" label="First name" autoComplete="given-name" required />
          <TextField name="lastName" label="Last name" autoComplete="family-name" required />
          <TextField name="email" label="Your e-mail address" autoComplete="email" inputMode="email" required />
        </FieldRow>
        <FieldRow>
          <TextField name="companyName" label="Company" autoComplete="organization" />
          <TextField name="phone" label="Phone" autoComplete="tel" inputMode="tel" />
          <SelectField name="country" label="Country" options={countryOptions(ISO_COUNTRIES)} required />
        </FieldRow>
        <FieldRow>
          <SelectField name="reason" label="Reason" options={plainOptions(CONTACT_REASONS)} required />
          <SelectField name="environment" label="Environment" options={ENVIRONMENT_LABELS} required />
          <SelectField name="priority" label="Priority" options={URGENCY_LABELS} required />
        </FieldRow>
        <TextField name="application" label="Application" description="The software that this is about" required />
        <LongTextField
          name="description"
          label="Description"
          description="What you did, what you expected, and what happened. Never include a password"
          rows={5}
          required
        />
        {!known && captcha.widget}
      </Form>
    </Stack>
  );
}
