import { invalidInput } from '../../../contract/errors.ts';
import type { CountryAnswer } from '../../../contract/protocol.ts';
import { type Requirements, unansweredQuestions } from '../../../domain/checks/requirements.ts';

export function blankAnswers(requirements: Requirements | null): CountryAnswer[] {
  return requirements?.questions.map(({ id, text }) => ({ id, question: text })) ?? [];
}

/** Returns one entry for each of the baseline's questions, with its text. Throws if a required one has no answer. */
export function checkAnswers(requirements: Requirements | null, given: CountryAnswer[] = []): CountryAnswer[] {
  const asked = blankAnswers(requirements);
  const problems: Record<string, string> = {};
  for (const [index, { id }] of given.entries()) {
    if (!asked.some((question) => question.id === id))
      problems[`answers.${index}.id`] = 'This baseline has no such question. Its status item lists its questions.';
    else if (given.findIndex((other) => other.id === id) < index)
      problems[`answers.${index}.id`] = 'This question is answered twice.';
  }
  const unanswered = unansweredQuestions(requirements?.questions ?? [], given);
  if (unanswered.length > 0)
    problems.answers = `The country requires an answer to ${unanswered.map(({ id, text }) => `“${text}” (id ${id})`).join(', ')}.`;
  if (Object.keys(problems).length > 0) throw invalidInput(problems);
  return asked.map((entry) => ({ ...entry, answer: given.find(({ id }) => id === entry.id)?.answer }));
}
