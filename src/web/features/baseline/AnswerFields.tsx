import type { ReactNode } from 'react';
import { MAX_ANSWER_LENGTH } from '../../../contract/protocol.ts';
import type { Question } from '../../../domain/checks/requirements.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { LongTextField } from '../../ui/form/LongTextField.tsx';

const LIMIT = `Up to ${formatCount(MAX_ANSWER_LENGTH)} characters`;

/** The form's `answers` must have one entry for each question, in the same order. */
export function AnswerFields({ questions }: { questions: Question[] }): ReactNode {
  return questions.map(({ id, text, required }, index) => (
    <LongTextField
      key={id}
      name={`answers.${index}.answer`}
      label={text}
      description={LIMIT}
      required={required}
      rows={2}
    />
  ));
}
