import { useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import { conditionRoutes } from '../../../contract/conditions.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { useApi } from '../../api/queries.ts';
import type { ApiForm } from '../../ui/form/use-api-form.ts';

/**
 * The success notice of a form that starts a condition. It goes when the condition ends, whether by a button, a reset
 * or another tab. It takes the focus, so it must not return when something else starts the condition again.
 */
export function useStartedNotice<Values extends FieldValues>(
  form: ApiForm<Values>,
  isOnIn: (active: RouteAnswer<typeof conditionRoutes.active>) => boolean,
): string | undefined {
  const { data } = useApi(conditionRoutes.active, {});
  const isOn = data !== undefined && isOnIn(data);
  const [phase, setPhase] = useState<'off' | 'sent' | 'on'>('off');
  if (form.fields.formState.isSubmitting) {
    if (phase !== 'sent') setPhase('sent');
  } else if (phase === 'sent' && isOn) setPhase('on');
  else if (phase === 'on' && !isOn) setPhase('off');
  return phase === 'on' ? 'The condition is on. You can end it at the top of the page.' : undefined;
}
