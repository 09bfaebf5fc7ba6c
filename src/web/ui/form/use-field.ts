import { createContext, use, useEffect } from 'react';
import { type ControllerRenderProps, useController } from 'react-hook-form';

export interface FieldProps {
  name: string;
  label: string;
  description?: string;
  required?: boolean;
  /** The field's name in the error summary, if several fields have the same label. */
  summaryLabel?: string;
}

/** What a kind of field knows about its values. */
export interface Traits {
  /** Returns an error message that is more exact than the schema's. */
  check?(value: string): string | undefined;
  /** Returns a value as the field shows it. */
  describe?(value: string): string;
  /** Returns a list of rows as text, with one line for each row. */
  describeList?(rows: unknown[]): string;
}

/** The fields that are on the screen, by their paths. */
export type ShownFields = Map<string, Traits & { label: string }>;

export const FormContext = createContext<{ id: string; shown: ShownFields; isLocked?: boolean }>({
  id: '',
  shown: new Map(),
});

interface Field {
  field: ControllerRenderProps;
  wrapper: { id: string; label: string; description?: string; required?: boolean; error?: string };
}

/** Names a field, or a list of rows, in the error summary and among a colleague's changes. */
export function useShownField(name: string, label: string, traits?: Traits): void {
  const { shown } = use(FormContext);
  useEffect(() => {
    shown.set(name, { ...traits, label });
    return () => void shown.delete(name);
  }, [shown, name, label, traits]);
}

export function useField(
  { name, label, description, required, summaryLabel = label }: FieldProps,
  traits?: Traits,
): Field {
  const { id } = use(FormContext);
  const { field, fieldState } = useController({ name });
  useShownField(name, summaryLabel, traits);
  return { field, wrapper: { id: `${id}${name}`, label, description, required, error: fieldState.error?.message } };
}
