// The LABELS check: the software must read each label, and verify the pack with exactly its values.
import type { GradedCall, GradedItem } from '../baseline/grade.ts';
import { spellOut } from '../diagnosis/visible.ts';
import { type Label, labelOf } from '../label.ts';
import type { CheckRules, CheckStepGrade } from './check.ts';
import { LABEL_FORMS } from './label-forms.ts';

interface LabelStep {
  step: string;
  instruction: string;
  label: Label;
  scan: string;
}

interface LabelsPlan {
  steps: LabelStep[];
}

type Attempt = Pick<CheckStepGrade, 'verdict' | 'actual'> & { nmvsTrxId: string };

const FIELD_NAMES = {
  scheme: 'scheme',
  productCode: 'product code',
  batchId: 'batch',
  expiryDate: 'expiry date',
  serialNumber: 'serial number',
} as const;

/** A request that was refused as XML can hold a value of any length. */
const LONGEST_QUOTE = 80;

function differences(sent: GradedItem, label: Label): string[] {
  return Object.entries(FIELD_NAMES).flatMap(([key, name]) => {
    const field = key as keyof typeof FIELD_NAMES;
    const value = sent[field];
    // The log has the scheme only of a pack that was checked.
    if (value === label[field] || (field === 'scheme' && !sent.answer)) return [];
    const asSent = value ? `was sent as “${spellOut([...value].slice(0, LONGEST_QUOTE).join(''))}”` : 'was not sent';
    return `The ${name} ${asSent}, but the label has “${label[field]}”.`;
  });
}

function judge({ label }: LabelStep, call: GradedCall): Attempt | undefined {
  const { nmvsTrxId, operation, returnCode, items, intendedSerials = [] } = call;
  const sent =
    items.find(
      ({ serialNumber, productCode }) => serialNumber === label.serialNumber || productCode === label.productCode,
    ) ?? (intendedSerials.includes(label.serialNumber) ? items[0] : undefined);
  if (!sent && !intendedSerials.includes(label.serialNumber)) return undefined;
  const failed = (actual: string): Attempt => ({ nmvsTrxId, verdict: 'FAILED', actual });
  if (operation && operation !== 'G110') return failed(`${operation} was sent, but this step needs a G110.`);
  if (!sent) return failed(`The values differ from the label: ${returnCode}.`);
  const wrong = differences(sent, label);
  if (wrong.length > 0) return failed(wrong.join(' '));
  return sent.answer
    ? { nmvsTrxId, verdict: 'PASSED', actual: 'G110 arrived with the scheme and the four values of the label.' }
    : {
        nmvsTrxId,
        verdict: 'NOT_RUN',
        actual: `The call got ${returnCode} before its pack was checked. Send it again.`,
      };
}

/** The progress holds, for each step, its first pass or else its last attempt. */
export const labelsRules: CheckRules<LabelsPlan, Record<string, Attempt>, { scans: string[] }> = {
  plan(context) {
    const issued = LABEL_FORMS.map(({ instruction, issue }, index) => {
      const { batch, serialNumber, scan } = issue(context);
      const label = labelOf({ ...batch, serialNumber }, [batch]);
      return { batch, step: { step: `L${index + 1}`, instruction, label, scan } };
    });
    return {
      plan: { steps: issued.map(({ step }) => step) },
      batches: issued.map(({ batch }) => batch),
      packs: issued.map(({ batch, step: { label } }) => ({
        scenario: batch.scheme === 'PPN' ? 'PPN' : 'ACTIVE',
        productCode: label.productCode,
        batchId: label.batchId,
        expiryDate: label.expiryDate,
        serialNumber: label.serialNumber,
        heldBatchId: label.batchId,
        decommissioning: null,
      })),
    };
  },
  publicPlan: ({ steps }) => ({ scans: steps.map(({ scan }) => scan) }),
  packsOf: ({ steps }) => steps.map(({ label }) => label),
  start: () => ({}),
  record({ steps }, progress, call) {
    for (const planned of steps) {
      const attempt = progress[planned.step]?.verdict === 'PASSED' ? undefined : judge(planned, call);
      if (attempt) progress[planned.step] = attempt;
    }
  },
  steps: ({ steps }, progress) =>
    steps.map(({ step, instruction }) => {
      const attempt = progress[step];
      return { step, instruction, verdict: 'NOT_RUN', ...attempt, nmvsTrxIds: attempt ? [attempt.nmvsTrxId] : [] };
    }),
};
