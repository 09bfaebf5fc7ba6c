import { useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import type { ApiForm } from '../../ui/form/use-api-form.ts';
import type { ShownConditions } from './describe-conditions.ts';
import { useOwnConditions } from './use-own-conditions.ts';

/**
 * The success notice of a form that starts a condition. It goes when the condition ends, whether by a button, a reset
 * or another tab. It takes the focus, so it must not return when something else starts the condition again.
 */
export function useStartedNotice<Values extends FieldValues>(
  form: ApiForm<Values>,
  userId: string | undefined,
  isOnIn: (active: ShownConditions) => boolean,
): string | undefined {
  const data = useOwnConditions(userId);
  const isOn = data !== undefined && isOnIn(data);
  const [phase, setPhase] = useState<'off' | 'sent' | 'on'>('off');
  if (form.fields.formState.isSubmitting) {
    if (phase !== 'sent') setPhase('sent');
  } else if (phase === 'sent' && isOn) setPhase('on');
  else if (phase === 'on' && !isOn) setPhase('off');
  return phase === 'on' ? 'The condition is on. You can end it at the top of the page.' : undefined;
}
