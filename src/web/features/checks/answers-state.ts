import { MIN_ALERT_ID_LENGTH, plainAlertId } from '../../../domain/checks/answers-report.ts';
import type { CheckGrade, CheckStepGrade } from '../../../domain/checks/check.ts';
import type { Label } from '../../../domain/label.ts';
import type { Choice } from './saved-choices.ts';

/** A pack of the ANSWERS check before the report. */
export interface OpenPack {
  step: string;
  label: Label;
  graded: CheckStepGrade | undefined;
  choice: Choice | undefined;
}

export function isJudged({ steps }: CheckGrade): boolean {
  return steps.every(({ reported }) => reported);
}

/** An id that was typed stays saved when the tester picks another value, but it is not reported. */
export function toReport({ shown, alertId }: Choice): Choice {
  return { shown, alertId: (shown === 'UNKNOWN' && alertId?.trim()) || undefined };
}

/** Such an id could never pass, and a report is judged only once. */
export function isAlertIdTooShort(choice: Choice | undefined): boolean {
  const alertId = choice && toReport(choice).alertId;
  return alertId !== undefined && plainAlertId(alertId).length < MIN_ALERT_ID_LENGTH;
}

export function isReady({ graded, choice }: OpenPack): boolean {
  return graded?.arrived === true && choice !== undefined && !isAlertIdTooShort(choice);
}
