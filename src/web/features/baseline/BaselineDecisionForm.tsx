import { Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { baselineReviewRoutes } from '../../../contract/baseline-review.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { APPROVAL_FIELDS } from '../../../contract/protocol.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import type { staffRoutes } from '../../../contract/staff.ts';
import { STAFF_ROLE_LABELS } from '../../../contract/vocabulary.ts';
import { describePlace, shortcomingsOf } from '../../../domain/checks/waivers.ts';
import { formatDate } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { RadioField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Notice } from '../../ui/tones.tsx';
import { ProtocolFields } from './ProtocolFields.tsx';
import { OUTCOME_LABELS, type Submission } from './statuses.tsx';
import { useEvidence } from './use-evidence.ts';
import { WaiveButton } from './Waivers.tsx';

interface Props {
  id: string;
  /** The submission on the screen. A decision is sent only for this one. */
  submission: Submission;
  newest: Submission;
  me: RouteAnswer<typeof staffRoutes.me>;
}

function WhyNotOpen({ submission, newest }: Pick<Props, 'submission' | 'newest'>): ReactNode {
  const decision = newest.decisions.at(-1);
  return decision ? (
    <Notice
      tone="warn"
      title={`${decision.decidedBy} has already ${OUTCOME_LABELS[decision.outcome].toLowerCase()} submission ${newest.number}`}
    >
      Your text was not sent. It stays here until you leave this page.
    </Notice>
  ) : (
    <Notice tone="warn" title="The supplier has submitted again">
      You are reading submission {submission.number}.{' '}
      <TextLink search={{ submission: String(newest.number) }}>Review submission {newest.number}</TextLink> before you
      decide. What you type here is kept.
    </Notice>
  );
}

/** This stays mounted while the baseline changes, so that a half-written decision is not lost. */
export function BaselineDecisionForm({ id, submission, newest, me }: Props): ReactNode {
  const route = baselineReviewRoutes.decide;
  const unmet = useEvidence(submission.id).data?.unmet ?? [];
  const shortcomings = shortcomingsOf(submission.grading, unmet, submission.waivers);
  const needsMessage = (status: string | undefined): boolean =>
    status === 'CERTIFICATION_DENIED' || shortcomings.length > 0;
  const approval = {
    printName: me.name,
    title: me.title,
    role: STAFF_ROLE_LABELS[me.role],
    date: formatDate(new Date(), 'UTC'),
    signature: me.name,
  };
  const [decidedId, setDecidedId] = useState<string>();
  const form = useApiForm({
    schema: route.body,
    defaults: { approval, message: '' },
    check: ({ status, message }) => ({ message: needsMessage(status) && !message?.trim() && MESSAGES.required }),
    submit: (body) =>
      api(route, {
        params: { id },
        body: { ...body, submissionId: submission.id, waivers: submission.waivers.map(({ reason }) => reason) },
      }),
    onDone: () => setDecidedId(submission.id),
    clearWhenDone: true,
  });
  const [status, message] = form.fields.watch(['status', 'message']);
  const isRevoked = newest.decisions.some(({ outcome }) => outcome === 'REVOKED');
  if (decidedId === newest.id && !isRevoked)
    return (
      <Notice tone="good" title="Your decision is saved" announce>
        The supplier is notified by e-mail.
      </Notice>
    );
  const isDecided = newest.decisions.length > 0;
  if (isDecided && !status && !message) return null;
  // The live event of this reviewer's own decision can arrive before the answer.
  const isOpen = (submission === newest && !isDecided) || form.fields.formState.isSubmitting;
  const isOverruling = status === 'CERTIFIED' && needsMessage(status);
  return (
    <Panel title="Decision" actions={isOpen && <WaiveButton submission={submission} />}>
      <Form form={form} submitLabel={isOpen ? 'Send the decision' : undefined}>
        {!isOpen && <WhyNotOpen submission={submission} newest={newest} />}
        <RadioField
          name="status"
          label="Your decision"
          options={{ CERTIFIED: 'Certify', CERTIFICATION_DENIED: 'Deny' }}
          required
        />
        <LongTextField
          name="message"
          label="Message to the supplier"
          description={
            isOverruling
              ? `${shortcomings.join(' ')} Give your reason for certifying it`
              : 'It is mailed with the decision'
          }
          required={needsMessage(status)}
        />
        {status === 'CERTIFIED' && (
          <>
            {submission.waivers.length > 0 && (
              <Notice tone="info">
                The certificate will say that this was waived: {submission.waivers.map(describePlace).join(', ')}.
              </Notice>
            )}
            <Title order={3}>Approval (chapter 7)</Title>
            <ProtocolFields fields={APPROVAL_FIELDS} prefix="approval." allOptional />
          </>
        )}
      </Form>
    </Panel>
  );
}
