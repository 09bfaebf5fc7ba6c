import type { Condition, conditionRoutes } from '../../../contract/conditions.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { formatDate, SECOND } from '../../../domain/time.ts';

export const CONDITION_NAMES: Record<Condition, string> = {
  THROTTLED: 'Throttling',
  OUTAGE: 'Outage',
  DELAY: 'Delay',
  LOST_REPLY: 'Lost reply',
  ANSWER: 'Chosen answer',
  HUB: 'Hub failure',
  SLOW_BULK: 'Slow bulks',
  PASSWORD: 'Old password',
  CERTIFICATE: 'Expired certificate',
  TERMS: 'New terms',
  AGED_PACK: 'Past the undo limit',
  RECALL: 'Recall',
};

export interface ConditionDescription {
  condition: Condition;
  effect: string;
}

const list = (values: string[]): string =>
  values.length > 3 ? `${values.slice(0, 3).join(', ')} and ${values.length - 3} more` : values.join(', ');

export function describeConditions(active: RouteAnswer<typeof conditionRoutes.active>): ConditionDescription[] {
  const { fault, bulkDelayMs, password, certificateExpired, terms, agedPacks, recalledBatches } = active;
  const effects: Partial<Record<Condition, string | false | null | 0>> = {
    SLOW_BULK: bulkDelayMs && `each result takes ${bulkDelayMs / SECOND} s`,
    PASSWORD:
      password && `it ${password.stage === 'EXPIRED' ? 'expired' : 'expires'} on ${formatDate(password.expiresAt)}`,
    CERTIFICATE: certificateExpired && 'every call is refused',
    TERMS: terms && `version ${terms.version} ${terms.stage === 'OVERDUE' ? 'is overdue' : 'is not accepted yet'}`,
    AGED_PACK: list(agedPacks),
    RECALL: recalledBatches.length > 0 && `batch ${list(recalledBatches)}`,
  };
  if (fault) {
    const calls = fault.calls === 1 ? 'the next call' : `the next ${formatCount(fault.calls)} calls`;
    effects[fault.fault] = fault.fault === 'DELAY' ? `${(fault.delayMs ?? 0) / SECOND} s for ${calls}` : calls;
  }
  return (Object.keys(CONDITION_NAMES) as Condition[]).flatMap((condition) => {
    const effect = effects[condition];
    return effect ? [{ condition, effect }] : [];
  });
}
