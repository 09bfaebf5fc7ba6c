import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { covers, describePlace, isSamePlace, type Place, waivablePlaces } from '../../../domain/checks/waivers.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { Status } from '../../ui/tones.tsx';
import type { Submission } from './statuses.tsx';

interface Props {
  submission: Submission;
  /** Limits it to one step. */
  place?: Place;
}

const SCHEMA = baselineReviewRoutes.waive.body
  .pick({ reason: true })
  .extend({ what: z.string().min(1, MESSAGES.choose) });

function WaiveForm({ submission: { id, grading, waivers }, place, onDone }: Props & { onDone(): void }): ReactNode {
  const form = useApiForm({
    schema: SCHEMA,
    defaults: { what: place ? describePlace(place) : '', reason: '' },
    submit({ what, reason }) {
      const [testCase = '', step] = what.split(' ');
      return api(baselineReviewRoutes.waive, { params: { id }, body: { testCase, step, reason } });
    },
    onDone,
  });
  const options = waivablePlaces(grading, waivers).map((each) => ({
    value: describePlace(each),
    label: each.step ? describePlace(each) : `${each.testCase}, the whole check`,
  }));
  return (
    <Form form={form} submitLabel="Waive it">
      <Text size="sm">
        The verdict stays as it is, and the certificate says that it was waived. A waiver applies to this submission
        only.
      </Text>
      {!place && <SelectField name="what" label="Step or check" options={options} required />}
      <LongTextField
        name="reason"
        label="Reason"
        description="It is printed on the public certificate, so name no person. Up to 300 characters"
        required
      />
    </Form>
  );
}

/** For the submission that is in review. */
export function WaiveButton(props: Props): ReactNode {
  const { submission, place } = props;
  const isOffered = waivablePlaces(submission.grading, submission.waivers).some(
    (each) => !place || isSamePlace(each, place),
  );
  const title = place ? `Waive ${describePlace(place)}` : 'Waive a step or check';
  return (
    isOffered && (
      <DialogButton label={place ? 'Waive this step' : title} title={title} size="compact-sm">
        {(close) => <WaiveForm {...props} onDone={close} />}
      </DialogButton>
    )
  );
}

export function WaiverList({
  submission: { id, waivers },
  place,
  mayWithdraw,
}: Props & { mayWithdraw?: boolean | undefined }): ReactNode {
  const applying = waivers.filter((waiver) => !place || covers(waiver, place));
  return applying.map(({ testCase, step, reason, waivedBy, waivedAt }) => {
    const name = describePlace({ testCase, step });
    return (
      <Group key={name} gap={6} align="flex-start">
        <Text component="div" size="sm" flex="1 1 220px" style={{ overflowWrap: 'anywhere' }}>
          <Status tone="warn">{name} waived</Status> by {waivedBy}, {formatDateTime(waivedAt)}
          <br />“{reason}”
        </Text>
        {mayWithdraw && (
          <ConfirmButton
            label="Withdraw"
            aria-label={`Withdraw the waiver of ${name}`}
            title={`Withdraw the waiver of ${name}?`}
            size="compact-sm"
            consequence="Its reason is deleted. You can waive it again until the decision."
            action={() => api(baselineReviewRoutes.withdrawWaiver, { params: { id }, query: { testCase, step } })}
          />
        )}
      </Group>
    );
  });
}
