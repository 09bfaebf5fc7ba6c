import { zodResolver } from '@hookform/resolvers/zod';
import { type FormEvent, type ReactNode, useId, useRef, useState } from 'react';
import {
  type DefaultValues,
  type FieldValues,
  get,
  type Path,
  type Resolver,
  set,
  type UseFormReturn,
  useForm,
} from 'react-hook-form';
import type { z } from 'zod';
import { type ApiError, invalidInput } from '../../../contract/errors.ts';
import { refetch } from '../../api/queries.ts';
import type { Difference } from './compare-input.ts';
import type { ShownFields } from './use-field.ts';
import { useRevision } from './use-revision.ts';

/** A form's own text for a failure that it knows. */
export interface Explanation {
  title: string;
  text: ReactNode;
}

interface Options<Values extends FieldValues, Extra, Result> {
  /** The request's own schema. */
  schema: z.ZodType<unknown, Values>;
  defaults: DefaultValues<Values> & Extra;
  /** Extra checks that the schema cannot make, such as the repeated password. Returns error messages by field. */
  check?(values: Values & Extra): Record<string, string | false | undefined>;
  /** For stored values that others can change too. Take it and `defaults` from the live query, on each render. */
  revision?: string;
  submit(values: Values, revision: string | undefined): Promise<Result>;
  onDone?(result: Result, values: Values): void;
  /** Resets the form to its defaults after success. Use it for a form that stays on the page. */
  clearWhenDone?: boolean;
}

export interface ApiForm<Values extends FieldValues = FieldValues> {
  id: string;
  fields: UseFormReturn<Values>;
  shown: ShownFields;
  /** What a colleague changed, after the server has refused a save for that reason. */
  differences: Difference[];
  failure: ApiError | undefined;
  /** The number of failed attempts. Each new failure moves the focus to the error summary. */
  failures: number;
  done: boolean;
  /** The form is being sent and will then be cleared, so text that is typed now would be lost. */
  isLocked: boolean;
  onSubmit(event: FormEvent): void;
  /** Checks some parts of a long form, and shows their errors as a submit would. */
  validate(paths: Path<Values> | Path<Values>[]): Promise<boolean>;
}

function messagesByPath(errors: object, prefix = ''): [path: string, message: string][] {
  return Object.entries(errors).flatMap(([name, error]): [string, string][] => {
    if (typeof error?.message === 'string') return [[prefix + name, error.message]];
    return error instanceof Object ? messagesByPath(error, `${prefix}${name}.`) : [];
  });
}

/** Validates with the same schema as the server, keeps typed input, and shows the server's errors at their fields. */
export function useApiForm<Values extends FieldValues, Extra, Result>(
  options: Options<Values, Extra, Result>,
): ApiForm<Values> {
  const { schema, defaults, check, submit, onDone, clearWhenDone } = options;
  const [shown] = useState<ShownFields>(() => new Map());
  const resolver: Resolver<Values> = async (values, ...rest) => {
    const { errors } = await (zodResolver(schema as z.ZodType<Values, Values>) as Resolver<Values>)(values, ...rest);
    for (const [path, message] of Object.entries(check?.(values as Values & Extra) ?? {})) {
      if (message) set(errors, path, { type: 'check', message });
    }
    for (const [path, field] of shown) {
      const message = field.check?.(get(values, path));
      if (message) set(errors, path, { type: 'check', message });
    }
    return Object.keys(errors).length > 0 ? { values: {}, errors } : { values, errors: {} };
  };
  const fields = useForm<Values>({ resolver, defaultValues: defaults, shouldFocusError: false });
  const { seen, differences, onAnswer } = useRevision(fields, defaults, options.revision);
  const [outcome, setOutcome] = useState<Pick<ApiForm, 'failure' | 'failures' | 'done'>>({
    failure: undefined,
    failures: 0,
    done: false,
  });
  const sending = useRef(false);
  const fail = (failure?: ApiError): void =>
    setOutcome(({ failures }) => ({ failure, failures: failures + 1, done: false }));

  // A form that stays open must know the revision of its own save, or its next save would be refused.
  const needsNewRevision = options.revision !== undefined && !onDone;

  async function send(values: Values): Promise<void> {
    try {
      const result = await submit(values, seen());
      if (needsNewRevision) await refetch();
      if (clearWhenDone) fields.reset(defaults);
      // Text that was typed while the request ran stays, and counts as unsaved.
      else fields.reset(values, { keepValues: true });
      onAnswer(false);
      setOutcome({ failure: undefined, failures: 0, done: true });
      onDone?.(result, values);
      if (!needsNewRevision) void refetch();
    } catch (error) {
      const failure = error as ApiError;
      for (const [path, message] of Object.entries(failure.body?.fields ?? {})) {
        if (shown.has(path) && !get(fields.formState.errors, path)) fields.setError(path as Path<Values>, { message });
      }
      onAnswer(failure.body?.reason === 'changed_meanwhile');
      fail(failure);
    }
  }

  /** An error of a field that is not on the screen is reported like a server's error, so that it is never silent. */
  function refuse(errors: object): void {
    const messages = messagesByPath(errors);
    fail(messages.some(([path]) => shown.has(path)) ? undefined : invalidInput(Object.fromEntries(messages)));
  }

  async function onSubmit(event: FormEvent): Promise<void> {
    event.preventDefault();
    // React would bubble the event from a dialog's form to the page's form.
    event.stopPropagation();
    if (sending.current) return;
    sending.current = true;
    await fields
      .handleSubmit(
        send,
        refuse,
      )(event)
      .finally(() => {
        sending.current = false;
      });
  }

  async function validate(paths: Path<Values> | Path<Values>[]): Promise<boolean> {
    const isValid = await fields.trigger(paths);
    if (!isValid) fail();
    return isValid;
  }

  const isLocked = Boolean(clearWhenDone) && fields.formState.isSubmitting;
  return { id: useId(), fields, shown, differences, ...outcome, isLocked, onSubmit, validate };
}
