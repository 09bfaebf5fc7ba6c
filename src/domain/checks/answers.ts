// The truth for a pack is the answer that the software really got. So the plan holds no states, and the log decides.
import type { GradedCall, GradedItem } from '../baseline/grade.ts';
import { describeAnswer } from '../baseline/plan.ts';
import { type Label, labelOf, partsOf, scanOf } from '../label.ts';
import { HIDDEN } from '../return-code-names.ts';
import { issueSecretPacks } from './answers-packs.ts';
import { namesAlert, type PackReport } from './answers-report.ts';
import type { CheckRules, CheckStepGrade } from './check.ts';
import type { Shown } from './names.ts';

type AnswersPack = Label & { step: string; scan: string };

export interface AnswersPlan {
  packs: AnswersPack[];
  /** `reports` are in the order of `packs`. Calls after `lastCallNumber` came after the report, and do not count. */
  report?: { reports: PackReport[]; lastCallNumber: number };
}

type Answer = NonNullable<GradedItem['answer']>;

interface Verification {
  number: number;
  nmvsTrxId: string;
  answer: Answer;
}

interface PackProgress {
  /** The last G110 that brought the software the pack's real answer. */
  last?: Verification;
  /** The last of them that agrees with the report. Answers differ if the software changed the pack in between. */
  agreeing?: Verification;
  /** The last call on the pack that does not count, and the reason. */
  miss?: { nmvsTrxId: string; actual: string };
  /** The alert that the report names. */
  namedAlert?: { number: number; nmvsTrxId: string; alertId: string };
  /** After the report, the answers of a very long log take some time to appear. */
  hasHiddenAnswer?: boolean;
}

const VERIFY = 'G110';
const LABEL_FIELDS = ['scheme', 'productCode', 'batchId', 'expiryDate', 'serialNumber'] as const;

function shownFor({ returnCode, state, reason }: Answer): Shown {
  if (/^NMVS_T[EI]_/.test(returnCode)) return 'NO_ANSWER';
  if (state === 'ACTIVE') return 'OK';
  if (state === 'UNKNOWN') return 'UNKNOWN';
  return reason === 'EXPIRED' || reason === 'RECALLED' || reason === 'WITHDRAWN' ? reason : 'INACTIVE';
}

/** Says why a call did not bring the software the pack's real answer. The reason never depends on that answer. */
function whyNotVerified(pack: AnswersPack, call: GradedCall, item: GradedItem | undefined): string | undefined {
  if (call.operation !== VERIFY) return `${call.operation || 'An unreadable request'} arrived. Send a ${VERIFY}.`;
  if (call.answerWasSimulated) return `A sandbox condition answered the ${VERIFY}. End it, and verify the pack again.`;
  if (call.replyWasLost) return `A sandbox condition lost the reply to the ${VERIFY}. Verify the pack again.`;
  if (item && !item.answer) return `The ${VERIFY} was refused with ${call.returnCode} before the pack was checked.`;
  if (!item || LABEL_FIELDS.some((field) => item[field] !== pack[field]))
    return `A ${VERIFY} arrived with values that differ from the label.`;
  return undefined;
}

function recordForPack(pack: AnswersPack, report: PackReport | undefined, own: PackProgress, call: GradedCall): void {
  const { number, nmvsTrxId } = call;
  const items = call.items.filter(({ serialNumber }) => serialNumber === pack.serialNumber);
  if (items.length === 0 && !call.intendedSerials?.includes(pack.serialNumber)) return;
  for (const { answer } of items) {
    if (answer?.returnCode === HIDDEN) own.hasHiddenAnswer = true;
    if (answer?.alertId && namesAlert(report?.alertId ?? '', answer.alertId))
      own.namedAlert = { number, nmvsTrxId, alertId: answer.alertId };
  }
  const actual = whyNotVerified(pack, call, items[0]);
  const answer = items[0]?.answer;
  if (actual) own.miss = { nmvsTrxId, actual };
  else if (answer) {
    own.last = { number, nmvsTrxId, answer };
    if (shownFor(answer) === report?.shown) own.agreeing = own.last;
  }
}

type Judgement = Omit<CheckStepGrade, 'step' | 'instruction'>;

function beforeReport({ last, miss }: PackProgress): Judgement {
  const cited = last
    ? { nmvsTrxId: last.nmvsTrxId, actual: `The ${VERIFY} arrived. Its verdict comes with the report.` }
    : miss;
  return { verdict: 'NOT_RUN', arrived: last !== undefined, ...cited, nmvsTrxIds: cited ? [cited.nmvsTrxId] : [] };
}

/** What is wrong with a report, as the end of a sentence. */
function faultOf(report: PackReport, answer: Answer, { namedAlert }: PackProgress): string | undefined {
  if (report.shown !== shownFor(answer))
    return `so the software must show ${shownFor(answer)}. It showed ${report.shown}`;
  if (!answer.alertId || namedAlert) return undefined;
  return report.alertId
    ? `with an alert. The software showed ${report.shown}, but ${report.alertId} is not the id of an alert for this pack`
    : `with an alert. The software showed ${report.shown}, but the report gives no alert id`;
}

function afterReport(report: PackReport, own: PackProgress): Judgement {
  const verification = own.agreeing ?? own.last;
  if (!verification || own.hasHiddenAnswer) return beforeReport(own);
  const { nmvsTrxId, answer } = verification;
  const alert = answer.alertId ? own.namedAlert : undefined;
  const truth = { shown: shownFor(answer), answer: describeAnswer(answer), alertId: alert?.alertId ?? answer.alertId };
  const fault = faultOf(report, answer, own);
  const cited = [...new Set([nmvsTrxId, alert?.nmvsTrxId ?? nmvsTrxId])];
  return {
    verdict: fault ? 'FAILED' : 'PASSED',
    actual: `The answer was ${truth.answer}, ${fault ?? `and the software showed ${report.shown}`}.`,
    nmvsTrxId,
    nmvsTrxIds: alert && alert.number < verification.number ? cited.toReversed() : cited,
    arrived: true,
    reported: { shown: report.shown, alertId: report.alertId },
    truth,
  };
}

export const answersRules: CheckRules<AnswersPlan, PackProgress[], Pick<AnswersPlan, 'packs'>> = {
  plan(context) {
    const { packs, batches } = issueSecretPacks(context);
    const labels = packs.map((pack, index) => {
      const label = labelOf(pack, batches);
      return { step: `A${index + 1}`, ...label, scan: scanOf(label.scheme, partsOf(label)) };
    });
    return { plan: { packs: labels }, packs, batches };
  },
  publicPlan: ({ packs }) => ({ packs }),
  packsOf: ({ packs }) => packs,
  start: ({ packs }) => packs.map(() => ({})),
  record({ packs, report }, progress, call) {
    if (report && call.number > report.lastCallNumber) return;
    for (const [index, pack] of packs.entries())
      recordForPack(pack, report?.reports[index], progress[index] as PackProgress, call);
  },
  steps: ({ packs, report }, progress) =>
    packs.map(({ step, serialNumber }, index) => {
      const [own, reported] = [progress[index] as PackProgress, report?.reports[index]];
      const instruction = `Verify pack ${serialNumber} with ${VERIFY}, and report what the software showed.`;
      return { step, instruction, ...(reported ? afterReport(reported, own) : beforeReport(own)) };
    }),
};
