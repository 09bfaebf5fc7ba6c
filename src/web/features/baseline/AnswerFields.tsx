import type { ReactNode } from 'react';
import type { Question } from '../../../domain/checks/requirements.ts';
import { LongTextField } from '../../ui/form/LongTextField.tsx';

/** The form's `answers` must have one entry for each question, in the same order. */
export function AnswerFields({ questions }: { questions: Question[] }): ReactNode {
  return questions.map(({ id, text, required }, index) => (
    <LongTextField key={id} name={`answers.${index}.answer`} label={text} required={required} rows={2} />
  ));
}
