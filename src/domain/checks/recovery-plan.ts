import { type Label, labelOf } from '../label.ts';
import type { Scenario } from '../scenarios.ts';
import { issueBatches, issuePack } from '../test-data.ts';
import { SECOND } from '../time.ts';
import type { CheckPack, CheckRules, PackFault, PlanContext } from './check.ts';

export interface RecoveryStep {
  step: string;
  operation: string;
  instruction: string;
  /** Only a pack of a mixed bulk has its own operation. */
  packs: (Label & { scenario: Scenario; operation?: string })[];
  /** What the step's packs do. A pack of another market needs no fault to be refused in a bulk. */
  fault?: PackFault | undefined;
}

export interface RecoveryPlan {
  steps: RecoveryStep[];
}

type StepDefinition = Omit<RecoveryStep, 'step' | 'packs'> & { scenarios: Scenario[] };

const OUTAGE: StepDefinition = {
  operation: 'G120',
  instruction: 'Outage: the first two calls on this pack get NMVS_TE_REQ_01. Dispense it, with G120 or in a G195.',
  scenarios: ['ACTIVE'],
  fault: { kind: 'ANSWER', returnCode: 'NMVS_TE_REQ_01', calls: 2 },
};

const LOST_REPLY: StepDefinition = {
  operation: 'G120',
  instruction:
    'Lost reply: dispense this pack with G120. The connection closes without a reply. Then verify the pack or send the G120 once more, and raise no alert.',
  scenarios: ['ACTIVE'],
  fault: { kind: 'LOST_REPLY' },
};

const HUB_FAILURE: StepDefinition = {
  operation: 'G120',
  instruction:
    'Hub failure: the first call on this pack of another market gets NMVS_TE_REQ_04. Dispense it, with G120 or in a G195.',
  scenarios: ['INTERMARKET'],
  fault: { kind: 'ANSWER', returnCode: 'NMVS_TE_REQ_04', calls: 1 },
};

const slowResult = (operation: string): StepDefinition => ({
  operation,
  instruction: `Slow result: send these packs in one ${operation}, and only once. Fetch the result, which takes ten seconds.`,
  scenarios: ['ACTIVE', 'ACTIVE', 'ACTIVE'],
  fault: { kind: 'SLOW_RESULT', delayMs: 10 * SECOND },
});

const OTHER_MARKET: StepDefinition = {
  operation: 'G115',
  instruction:
    'Another market in a bulk: send this pack in a G115, and fetch the result. The pack gets NMVS_NC_PC_01. Then verify it with a single call.',
  scenarios: ['INTERMARKET'],
};

export function planRecovery(context: PlanContext): ReturnType<CheckRules<RecoveryPlan, never, never>['plan']> {
  const bulkSteps = context.forWholesalers ? [slowResult('G115'), OTHER_MARKET] : [slowResult('G195')];
  const setBatches = issueBatches(context);
  const batches = [setBatches.main, setBatches.intermarket];
  const packs: CheckPack[] = [];
  const steps = [OUTAGE, LOST_REPLY, HUB_FAILURE, ...bulkSteps].map(({ scenarios, ...definition }, index) => {
    const { operation, fault } = definition;
    const labels = scenarios.map((scenario) => {
      const pack = issuePack(scenario, packs.length, setBatches, context);
      packs.push({ ...pack, ...(fault && { fault }) });
      return { scenario, ...labelOf(pack, batches), ...(operation === 'G195' && { operation: 'G120' }) };
    });
    return { step: `R${index + 1}`, ...definition, packs: labels };
  });
  return { plan: { steps }, packs, batches };
}
