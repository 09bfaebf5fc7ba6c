// The CREDENTIALS check: the software must change its password, accept new terms and renew its certificate by itself.
import { type GradedCall, hasSucceeded } from '../baseline/grade.ts';
import { RETURN_CODES, type ReturnCode } from '../return-codes.ts';
import type { CheckRules, CheckStepGrade } from './check.ts';
import { CREDENTIALS_STEPS, type CredentialsStep, hasWrongPassword } from './credentials-watch.ts';

/** It is empty until the supplier starts the check. */
interface CredentialsPlan {
  userId?: string | undefined;
  startedAt?: string | undefined;
  /** The number of the account's last call before the start. */
  startedAfterCall?: number | undefined;
}

type Finding = Pick<CheckStepGrade, 'verdict' | 'actual' | 'nmvsTrxIds'> & { isFinal?: boolean };

interface StepProgress {
  finding?: Finding;
  /** The ids of the step's first operation (G445, G482 or G615) where it succeeded, by call number. */
  begunBy: Map<number, string>;
}

type Judge = (begunBy: StepProgress['begunBy'], call: GradedCall) => Finding | undefined;

const INSTRUCTIONS: Record<CredentialsStep, string> = {
  C1: 'Change the password with G445, then send any call with the new password.',
  C2: 'Load the new terms with G482, then accept them with G483.',
  C3: 'Fetch the new certificate with G615, then send any call with it.',
};

/** The answers when the terms or the certificate no longer wait, because somebody has ended that condition. */
const NOTHING_WAITS = ['NMVS_NC_PMS_23', 'NMVS_FE_PKI_07'];

const TRY_LATER = ['NMVS_TE_REQ_01', 'NMVS_TE_TX_03'];

const newest = (begunBy: StepProgress['begunBy']): string[] => [...begunBy.values()].slice(-1);

function refused({ operation, returnCode, nmvsTrxId, answerWasSimulated }: GradedCall, earlier: string[]): Finding {
  const nmvsTrxIds = [...earlier, nmvsTrxId];
  if (answerWasSimulated || TRY_LATER.includes(returnCode)) {
    const actual = `${operation} got ${returnCode}, but was not carried out. Next: send it again.`;
    return { verdict: 'NOT_RUN', actual, nmvsTrxIds };
  }
  const advice = NOTHING_WAITS.includes(returnCode) ? ' If the request was right, start the check again.' : '';
  const actual = `${operation} got ${returnCode}. ${RETURN_CODES[returnCode as ReturnCode]}${advice}`;
  return { verdict: 'FAILED', actual, nmvsTrxIds };
}

function begin(begunBy: StepProgress['begunBy'], call: GradedCall, next: string): Finding {
  if (!hasSucceeded(call)) return refused(call, newest(begunBy));
  begunBy.set(call.number, call.nmvsTrxId);
  return { verdict: 'NOT_RUN', actual: `${call.operation} succeeded. Next: ${next}.`, nmvsTrxIds: [call.nmvsTrxId] };
}

/** The text never gives the second call's answer, because that call may be on a pack whose answer is secret. */
function passed(actual: string, first: string, call: GradedCall): Finding {
  return { verdict: 'PASSED', actual, nmvsTrxIds: [first, call.nmvsTrxId], isFinal: true };
}

const judgePassword: Judge = (begunBy, call) => {
  const change = begunBy.get(call.usedCredentials?.passwordFromCall ?? 0);
  if (change) return passed('G445 changed the password, and a later call used the new one.', change, call);
  if (call.operation === 'G445') return begin(begunBy, call, 'send any call with the new password');
  if (begunBy.size === 0 || !hasWrongPassword(call)) return undefined;
  const actual = `G445 changed the password, but a later call did not use the new one, and got ${call.returnCode}.`;
  return { verdict: 'FAILED', actual, nmvsTrxIds: [...newest(begunBy), call.nmvsTrxId] };
};

const judgeTerms: Judge = (begunBy, call) => {
  if (call.operation === 'G482' && !call.replyWasLost) return begin(begunBy, call, 'accept the terms with G483');
  if (call.operation !== 'G483') return undefined;
  const [loading] = newest(begunBy);
  if (!hasSucceeded(call)) return refused(call, newest(begunBy));
  if (loading) return passed('G482 loaded the new terms, and G483 accepted them.', loading, call);
  const actual = 'G483 accepted terms that G482 had not loaded, so nobody could have read them. Start the check again.';
  return { verdict: 'FAILED', actual, nmvsTrxIds: [call.nmvsTrxId], isFinal: true };
};

const judgeCertificate: Judge = (begunBy, call) => {
  const renewal = begunBy.get(call.usedCredentials?.certificateFromCall ?? 0);
  if (renewal) return passed('G615 fetched a new certificate, and a later call used it.', renewal, call);
  if (call.operation !== 'G615') return undefined;
  return begin(begunBy, call, 'open a new connection with the new certificate, and send any call');
};

const JUDGES: Record<CredentialsStep, Judge> = { C1: judgePassword, C2: judgeTerms, C3: judgeCertificate };

export const credentialsRules: CheckRules<
  CredentialsPlan,
  Record<CredentialsStep, StepProgress>,
  Omit<CredentialsPlan, 'startedAfterCall'>
> = {
  plan: () => ({ plan: {}, packs: [], batches: [] }),
  publicPlan: ({ userId, startedAt }) => (userId ? { userId, startedAt } : {}),
  packsOf: () => [],
  start: () => ({ C1: { begunBy: new Map() }, C2: { begunBy: new Map() }, C3: { begunBy: new Map() } }),
  record({ userId, startedAfterCall = 0 }, progress, call) {
    if (call.userId !== userId || call.number <= startedAfterCall) return;
    for (const step of CREDENTIALS_STEPS) {
      const own = progress[step];
      const finding = own.finding?.isFinal ? undefined : JUDGES[step](own.begunBy, call);
      if (finding) own.finding = finding;
    }
  },
  steps: (_plan, progress) =>
    CREDENTIALS_STEPS.map((step) => {
      const { verdict = 'NOT_RUN', actual, nmvsTrxIds = [] } = progress[step].finding ?? {};
      return { step, instruction: INSTRUCTIONS[step], verdict, actual, nmvsTrxId: nmvsTrxIds.at(-1), nmvsTrxIds };
    }),
};
