import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type FieldValues, FormProvider, useFormState, useWatch } from 'react-hook-form';
import { Notice } from '../tones.tsx';
import { useReportUnsaved } from '../unsaved-input.ts';
import { isSameInput } from './compare-input.ts';
import { ErrorSummary, type SummaryProps } from './ErrorSummary.tsx';
import { UnsavedChangesPrompt } from './UnsavedChangesPrompt.tsx';
import { FormContext } from './use-field.ts';

export type { Explanation } from './use-api-form.ts';

/** Renders its component again at each key press, so only small components use it. */
function useIsUnsaved(): boolean {
  return !isSameInput(useWatch(), useFormState().defaultValues);
}

function UnsavedInput({ searchKey }: { searchKey: string | string[] | undefined }): ReactNode {
  const isUnsaved = useIsUnsaved();
  const { isSubmitting } = useFormState();
  useReportUnsaved(isUnsaved, 'typed');
  return isUnsaved && !isSubmitting && <UnsavedChangesPrompt searchKey={searchKey} />;
}

function SavedNotice({ children }: { children: ReactNode }): ReactNode {
  const isUnsaved = useIsUnsaved();
  // The notice must not come back, and take the focus, when the user undoes a later change.
  const [isOutdated, setIsOutdated] = useState(false);
  if (isUnsaved && !isOutdated) setIsOutdated(true);
  return (
    !isOutdated && (
      <Notice tone="good" announce>
        {children}
      </Notice>
    )
  );
}

interface Props<Values extends FieldValues> extends SummaryProps<Values> {
  /** Without this label, the caller must provide the buttons. */
  submitLabel?: string;
  /** Shown beside the submit button. */
  aside?: ReactNode;
  /** Shown after success, until the next change. */
  success?: string;
  /** Lets the user leave without a question: for a sign-in, a setting that is chosen in a moment, or a stored draft. */
  noPrompt?: boolean;
  /** A parameter of the URL that chooses this form. Changing it counts as leaving the page. */
  searchKey?: string | string[];
  children: ReactNode;
}

export function Form<Values extends FieldValues>({
  submitLabel,
  aside,
  success,
  noPrompt,
  searchKey,
  children,
  ...summary
}: Props<Values>): ReactNode {
  const { form } = summary;
  const { isSubmitting } = form.fields.formState;
  return (
    <FormContext value={form}>
      <FormProvider {...form.fields}>
        <form onSubmit={form.onSubmit} noValidate>
          <Stack>
            <ErrorSummary {...summary} />
            {children}
            {success && form.done && !isSubmitting && <SavedNotice>{success}</SavedNotice>}
            {submitLabel && (
              <Group>
                <Button type="submit" size="md" loading={isSubmitting}>
                  {submitLabel}
                </Button>
                {aside}
              </Group>
            )}
          </Stack>
        </form>
        {!noPrompt && <UnsavedInput searchKey={searchKey} />}
      </FormProvider>
    </FormContext>
  );
}
