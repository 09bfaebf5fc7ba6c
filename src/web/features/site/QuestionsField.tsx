import { Button, Fieldset, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useFieldArray } from 'react-hook-form';
import { MAX_ANSWER_LENGTH, MAX_QUESTIONS } from '../../../contract/protocol.ts';
import { MAX_QUESTION_LENGTH } from '../../../contract/requirements.ts';
import { describeQuestion, type Question } from '../../../domain/checks/requirements.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { LongTextField } from '../../ui/form/LongTextField.tsx';
import { useShownField } from '../../ui/form/use-field.ts';

const LABEL = 'Questions in the protocol';

const TRAITS = { describeList: (questions: Question[]): string => questions.map(describeQuestion).join('\n') };

export function QuestionsField(): ReactNode {
  const { fields, append, remove, move } = useFieldArray({ name: 'questions' });
  useShownField('questions', LABEL, TRAITS);
  const addButton = useRef<HTMLButtonElement>(null);
  function removeQuestion(index: number): void {
    remove(index);
    addButton.current?.focus();
  }
  const isFull = fields.length >= MAX_QUESTIONS;
  return (
    <Fieldset legend={LABEL} miw={0}>
      <Stack>
        <Text size="sm" c="dimmed">
          You can ask up to {MAX_QUESTIONS} questions of {MAX_QUESTION_LENGTH} characters each. An answer has up to{' '}
          {formatCount(MAX_ANSWER_LENGTH)} characters. Suppliers who upload a protocol answer them too.
        </Text>
        {fields.map(({ id }, index) => (
          <Stack key={id} gap="xs" role="group" aria-label={`Question ${index + 1} and its options`}>
            <LongTextField name={`questions.${index}.text`} label={`Question ${index + 1}`} rows={2} required />
            <Group gap="xs" justify="space-between">
              <CheckboxField name={`questions.${index}.required`} label="An answer is required" />
              <Group gap="xs">
                {fields.length > 1 && (
                  <Button
                    variant="default"
                    size="compact-sm"
                    onClick={() => move(index, index === 0 ? fields.length - 1 : index - 1)}
                  >
                    {index === 0 ? 'Move to the end' : 'Move up'}
                  </Button>
                )}
                <Button variant="default" size="compact-sm" onClick={() => removeQuestion(index)}>
                  Remove
                </Button>
              </Group>
            </Group>
          </Stack>
        ))}
        <Group>
          <Button
            ref={addButton}
            variant="default"
            size="xs"
            aria-disabled={isFull}
            data-disabled={isFull || undefined}
            onClick={() => isFull || append({ text: '', required: true })}
          >
            Add a question
          </Button>
        </Group>
      </Stack>
    </Fieldset>
  );
}
