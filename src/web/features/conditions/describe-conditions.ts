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
  CERTIFICATE: 'Old certificate',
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

export type ShownConditions = RouteAnswer<typeof conditionRoutes.active>;

function describeFault({ fault, calls, delayMs = 0, ...answer }: NonNullable<ShownConditions['fault']>): string {
  const nextCalls = calls === 1 ? 'the next call' : `the next ${formatCount(calls)} calls`;
  if (fault === 'DELAY') return `${delayMs / SECOND} s for ${nextCalls}`;
  if (fault !== 'ANSWER') return nextCalls;
  return `${[answer.returnCode, answer.reason, answer.notification].filter(Boolean).join(', ')} for ${nextCalls}`;
}

export function describeConditions(active: ShownConditions): ConditionDescription[] {
  const { fault, bulkDelayMs, password, certificateExpired, terms, agedPacks, recalledBatches } = active;
  const effects: Partial<Record<Condition, string | false | null | 0>> = {
    HUB: active.hubFailure && `packs of another market get ${active.hubFailure}`,
    SLOW_BULK: bulkDelayMs && `each result takes ${bulkDelayMs / SECOND} s`,
    PASSWORD:
      password && `it ${password.stage === 'EXPIRED' ? 'expired' : 'expires'} on ${formatDate(password.expiresAt)}`,
    CERTIFICATE: certificateExpired ? 'it has expired' : active.certificateRenewable && 'G615 can renew it',
    TERMS: terms && `version ${terms.version} ${terms.stage === 'OVERDUE' ? 'is overdue' : 'is not accepted yet'}`,
    AGED_PACK: list(agedPacks),
    RECALL: recalledBatches.length > 0 && `batch ${list(recalledBatches)}`,
  };
  if (fault) effects[fault.fault] = describeFault(fault);
  return (Object.keys(CONDITION_NAMES) as Condition[]).flatMap((condition) => {
    const effect = effects[condition];
    return effect ? [{ condition, effect }] : [];
  });
}
