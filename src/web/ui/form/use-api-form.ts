import { zodResolver } from '@hookform/resolvers/zod';
import { type FormEvent, useId, useRef, useState } from 'react';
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
import type { ApiError } from '../../../contract/errors.ts';
import { refetch } from '../../api/queries.ts';

interface Options<Values extends FieldValues, Extra, Result> {
  /** The request's own schema. */
  schema: z.ZodType<unknown, Values>;
  defaults: DefaultValues<Values> & Extra;
  /** Extra checks that the schema cannot make, such as the repeated password. Returns error messages by field. */
  check?(values: Values & Extra): Record<string, string | false | undefined>;
  submit(values: Values): Promise<Result>;
  onDone?(result: Result, values: Values): void;
  /** Resets the form to its defaults after success. Use it for a form that stays on the page. */
  clearWhenDone?: boolean;
}

export interface ApiForm<Values extends FieldValues = FieldValues> {
  id: string;
  fields: UseFormReturn<Values>;
  /** Each field's label by its path, for the list of errors. */
  labels: Map<string, string>;
  failure: ApiError | undefined;
  /** The number of failed attempts. Each new failure moves the focus to the error summary. */
  failures: number;
  done: boolean;
  onSubmit(event: FormEvent): void;
  /** Checks one part of a long form, and shows its errors as a submit would. */
  validate(path: Path<Values>): Promise<boolean>;
}

/** Validates with the same schema as the server, keeps typed input, and shows the server's errors at their fields. */
export function useApiForm<Values extends FieldValues, Extra, Result>(
  options: Options<Values, Extra, Result>,
): ApiForm<Values> {
  const { schema, defaults, check, submit, onDone, clearWhenDone } = options;
  const resolver: Resolver<Values> = async (values, ...rest) => {
    const { errors } = await (zodResolver(schema as z.ZodType<Values, Values>) as Resolver<Values>)(values, ...rest);
    for (const [path, message] of Object.entries(check?.(values as Values & Extra) ?? {})) {
      if (message) set(errors, path, { type: 'check', message });
    }
    return Object.keys(errors).length > 0 ? { values: {}, errors } : { values, errors: {} };
  };
  const fields = useForm<Values>({ resolver, defaultValues: defaults, shouldFocusError: false });
  const [labels] = useState(() => new Map<string, string>());
  const [outcome, setOutcome] = useState<Pick<ApiForm, 'failure' | 'failures' | 'done'>>({
    failure: undefined,
    failures: 0,
    done: false,
  });
  const sending = useRef(false);
  const fail = (failure?: ApiError): void =>
    setOutcome(({ failures }) => ({ failure, failures: failures + 1, done: false }));

  async function send(values: Values): Promise<void> {
    try {
      const result = await submit(values);
      fields.reset(clearWhenDone ? defaults : values);
      setOutcome({ failure: undefined, failures: 0, done: true });
      onDone?.(result, values);
      void refetch();
    } catch (error) {
      const failure = error as ApiError;
      for (const [path, message] of Object.entries(failure.body?.fields ?? {})) {
        if (labels.has(path) && !get(fields.formState.errors, path)) fields.setError(path as Path<Values>, { message });
      }
      fail(failure);
    }
  }

  async function onSubmit(event: FormEvent): Promise<void> {
    event.preventDefault();
    // React would bubble the event from a dialog's form to the page's form.
    event.stopPropagation();
    if (sending.current) return;
    sending.current = true;
    await fields
      .handleSubmit(send, () => fail())(event)
      .finally(() => {
        sending.current = false;
      });
  }

  async function validate(path: Path<Values>): Promise<boolean> {
    const isValid = await fields.trigger(path);
    if (!isValid) fail();
    return isValid;
  }

  return { id: useId(), fields, labels, ...outcome, onSubmit, validate };
}
