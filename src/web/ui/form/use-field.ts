import { use, useEffect } from 'react';
import { type ControllerRenderProps, useController } from 'react-hook-form';
import { FormContext } from './Form.tsx';

export interface FieldProps {
  name: string;
  label: string;
  description?: string;
  required?: boolean;
  /** The field's name in the error summary, if several fields have the same label. */
  summaryLabel?: string;
}

interface Field {
  field: ControllerRenderProps;
  wrapper: { id: string; label: string; description?: string; required?: boolean; error?: string };
}

export function useField({ name, label, description, required, summaryLabel = label }: FieldProps): Field {
  const { id, labels } = use(FormContext);
  const { field, fieldState } = useController({ name });
  useEffect(() => {
    labels.set(name, summaryLabel);
    return () => void labels.delete(name);
  }, [labels, name, summaryLabel]);
  return { field, wrapper: { id: `${id}${name}`, label, description, required, error: fieldState.error?.message } };
}
