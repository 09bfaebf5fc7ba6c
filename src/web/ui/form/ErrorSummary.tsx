import { type ReactNode, useEffect, useRef } from 'react';
import { type FieldError, type FieldValues, get, useFormState } from 'react-hook-form';
import type { ApiError } from '../../../contract/errors.ts';
import { ErrorNotice, Notice } from '../tones.tsx';
import { ChangedMeanwhile } from './ChangedMeanwhile.tsx';
import { InvalidFields } from './InvalidFields.tsx';
import type { ApiForm, Explanation } from './use-api-form.ts';

export interface SummaryProps<Values extends FieldValues> {
  form: ApiForm<Values>;
  /** A heading for the server's error message, or a function that gives the form's own text for a known failure. */
  explain?: string | ((failure: ApiError) => Explanation | undefined);
  invalidTitle?: string;
}

function inPageOrder(a: string, b: string): number {
  const [first, second] = [document.getElementById(a), document.getElementById(b)];
  return first && second && first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
}

function explanationOf(failure: ApiError, explain: SummaryProps<FieldValues>['explain']): Explanation | undefined {
  // The user reads this only after signing in again.
  if (failure.body?.statusCode === 401 && !failure.body.reason)
    return { title: 'Not sent, because your sign-in had ended', text: 'What you typed is kept. Send it again.' };
  return typeof explain === 'function' ? explain(failure) : undefined;
}

export function ErrorSummary<Values extends FieldValues>({
  form,
  explain,
  invalidTitle,
}: SummaryProps<Values>): ReactNode {
  const { errors } = useFormState({ control: form.fields.control });
  const summary = useRef<HTMLDivElement>(null);
  const { failure, failures, differences } = form;
  const focused = useRef({ failures: 0, differences });
  // This runs after every render, because field errors and differences may arrive later than the failure.
  useEffect(() => {
    if (failures > 0 && !summary.current) return;
    const hasNewDifferences = differences.length > 0 && differences !== focused.current.differences;
    if (failures > focused.current.failures || hasNewDifferences) summary.current?.focus();
    focused.current = { failures, differences };
  });

  const explanation = failure && explanationOf(failure, explain);
  if (explanation)
    return (
      <Notice tone="bad" title={explanation.title} ref={summary}>
        {explanation.text}
      </Notice>
    );
  if (failure && differences.length > 0)
    return <ChangedMeanwhile differences={differences} shown={form.shown} ref={summary} />;
  const invalid = [...form.shown]
    .map(([path, { label }]) => ({
      id: `${form.id}${path}`,
      label,
      error: (get(errors, path) as FieldError | undefined)?.message,
    }))
    .filter(({ error }) => error)
    .sort((a, b) => inPageOrder(a.id, b.id));
  if (invalid.length > 0) return <InvalidFields fields={invalid} title={invalidTitle} ref={summary} />;
  const wasFixed = Object.keys(failure?.body?.fields ?? {}).some((path) => form.shown.has(path));
  return (
    failure &&
    !wasFixed && <ErrorNotice error={failure} title={typeof explain === 'string' ? explain : undefined} ref={summary} />
  );
}
