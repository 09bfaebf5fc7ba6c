import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { MAX_COMMENT_LENGTH, type NewComment, newComment } from '../../../contract/comments.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { describePlace, type Place } from '../../../domain/checks/waivers.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { RadioField, SelectField } from '../../ui/form/choice-fields.tsx';
import { Form } from '../../ui/form/Form.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { plainOptions } from '../../ui/form/options.ts';
import { useApiForm } from '../../ui/form/use-api-form.ts';

const KINDS = {
  question: {
    label: 'Question',
    effect: 'It is mailed to the supplier. The review leaves the queue until the supplier answers',
    button: 'Ask the supplier',
    done: 'Your question is saved, and the supplier is notified by e-mail.',
  },
  comment: {
    label: 'Comment',
    effect: 'It is mailed to the supplier',
    button: 'Send to the supplier',
    done: 'Your comment is saved, and the supplier is notified by e-mail.',
  },
  note: {
    label: 'Internal note',
    effect: 'Only staff see it',
    button: 'Save the note',
    done: 'Your note is saved. The supplier does not see it.',
  },
};
export type CommentKind = keyof typeof KINDS;

const SCHEMA = newComment.pick({ text: true }).extend({ kind: z.string(), about: z.string() });

/** The drawer of a call or a pack replaces that of its step. */
const STEP_KEYS = ['step', 'trx', 'pack', 'submission'];

export interface CommentFormProps {
  send(comment: NewComment): Promise<unknown>;
  /** What a reviewer can write at the moment. A supplier has no choice. */
  kinds?: CommentKind[] | undefined;
  /** The steps that the writer can choose from. */
  places?: Place[] | undefined;
  /** For the form of one step. */
  place?: Place | undefined;
}

function whyLimited(kinds: CommentKind[]): string | undefined {
  if (!kinds.includes('comment')) return 'You can write to the applicant after it has confirmed its e-mail address';
  return kinds.includes('question') ? undefined : 'You can ask a question only during a review';
}

/** `asked` is a question that waits for the supplier's answer. */
export function CommentForm({
  send,
  kinds,
  places,
  place,
  asked,
}: CommentFormProps & { asked?: Partial<Place> | undefined }): ReactNode {
  const form = useApiForm({
    schema: SCHEMA,
    // No kind is chosen beforehand, so that a note is never sent to the supplier by habit.
    defaults: { text: '', kind: '', about: '' },
    check: ({ kind }) => ({ kind: Boolean(kinds) && !kind && MESSAGES.choose }),
    async submit({ text, kind, about }) {
      const chosen = place ?? places?.find((each) => describePlace(each) === about);
      const where = chosen ?? { testCase: asked?.testCase, step: asked?.step };
      await send({ text, ...where, ...(kinds && { question: kind === 'question', internal: kind === 'note' }) });
      setSent(kind as CommentKind);
    },
    clearWhenDone: true,
  });
  const [sent, setSent] = useState<CommentKind>();
  const chosen = KINDS[form.fields.watch('kind') as CommentKind] as (typeof KINDS)[CommentKind] | undefined;
  const limit = `Up to ${formatCount(MAX_COMMENT_LENGTH)} characters`;
  return (
    <Form
      form={form}
      submitLabel={chosen?.button ?? (asked ? 'Send the answer' : 'Send')}
      success={sent ? KINDS[sent].done : 'Your message is saved, and the reviewer is notified by e-mail.'}
      searchKey={place ? STEP_KEYS : ['package', 'baseline', 'registration']}
    >
      {kinds && (
        <RadioField
          name="kind"
          label="What do you want to write?"
          description={whyLimited(kinds)}
          options={Object.entries(KINDS).map(([value, { label }]) => ({
            value,
            label,
            disabled: !kinds.includes(value as CommentKind),
          }))}
          required
        />
      )}
      {places && (!asked || form.fields.watch('about')) && (
        <SelectField
          name="about"
          label="About"
          unset="The whole baseline"
          options={plainOptions(places.map(describePlace))}
        />
      )}
      <LongTextField
        name="text"
        label={asked ? 'Your answer' : 'Your message'}
        description={chosen ? `${chosen.effect}. ${limit}` : limit}
        required
      />
    </Form>
  );
}
