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
interface Traits {
  /** Returns an error message that is more exact than the schema's. */
  check?(value: string): string | undefined;
  /** Returns a value as the field shows it. */
  describe?(value: string): string;
}

/** The fields that are on the screen, by their paths. */
export type ShownFields = Map<string, Traits & { label: string }>;

export const FormContext = createContext<{ id: string; shown: ShownFields }>({ id: '', shown: new Map() });

interface Field {
  field: ControllerRenderProps;
  wrapper: { id: string; label: string; description?: string; required?: boolean; error?: string };
}

export function useField(
  { name, label, description, required, summaryLabel = label }: FieldProps,
  traits?: Traits,
): Field {
  const { id, shown } = use(FormContext);
  const { field, fieldState } = useController({ name });
  useEffect(() => {
    shown.set(name, { ...traits, label: summaryLabel });
    return () => void shown.delete(name);
  }, [shown, name, summaryLabel, traits]);
  return { field, wrapper: { id: `${id}${name}`, label, description, required, error: fieldState.error?.message } };
}
