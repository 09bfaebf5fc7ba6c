import { Stack } from '@mantine/core';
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

/** The contact form. For a signed-in supplier, `known` holds the pre-filled values. A guest has none. */
export default function ContactForm({ known, nmvsTrxId }: { known?: Partial<Values>; nmvsTrxId?: string }): ReactNode {
  const captcha = useCaptcha();
  const [reference, setReference] = useState<string>();
  const form = useApiForm({
    schema: contactForm,
    defaults: { ...known },
    submit: (body) =>
      known
        ? api(supportRoutes.ask, { body: { ...body, nmvsTrxId } })
        : captcha.guard((token) => api(supportRoutes.askAsGuest, { body }, token)),
    onDone: (receipt) => setReference(receipt.reference),
  });
  if (reference)
    return (
      <Notice tone="good" title="Your message has been submitted to our Support Team.">
        Your reference is <CodeValue>{reference}</CodeValue>. We will answer by mail.
      </Notice>
    );
  return (
    <Stack>
      <Announcement signedIn={Boolean(known)} />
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
