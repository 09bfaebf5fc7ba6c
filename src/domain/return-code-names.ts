// The codes of the national systems. Contract files import them from here, so that the sign-in page loads no texts.
import { REASONS, type Version } from './operations.ts';

/** Real clients accept only a fixed list of codes, so the sandbox never answers with any other code. */
const NUMBERS = {
  FE_AU: ['01', '02', '03', '05', '09', '10', '11', '12', '15', '23', '24', '26', '27', '29'],
  FE_GR: ['01', '02', '03', '04'],
  FE_LOT: ['01', '02', '03', '04', '05', '06', '07', '08', '12', '13', '15', '17', '18'],
  FE_PKI: ['01', '06', '07'],
  FE_PMS: ['02', '03', '04'],
  FE_SN: ['01'],
  FE_TX: ['01', '02', '03', '05', '06', '07', '08', '09', '10'],
  FI_CFG: ['02', '03'],
  NC_PC: ['01', '02', '03', '04', '05', '06', '12', '14', '15', '16', '17'],
  NC_PCK: [
    '01',
    '02',
    '03',
    '04',
    '05',
    '06',
    '11',
    '13',
    '15',
    '18',
    '19',
    '20',
    '21',
    '22',
    '23',
    '26',
    '27',
    '28',
    '29',
    '30',
    '31',
  ],
  NC_PMS: ['11', '23', '24'],
  TE_IF: ['01'],
  TE_REQ: ['01', '03', '04', '05'],
  TE_TX: ['03'],
  TE_XM: ['01', '02'],
  TI_AU: ['01'],
  TI_RT: ['03'],
  TI_TO: ['01'],
  TI_XM: ['01'],
} as const;
export type CodeFamily = keyof typeof NUMBERS;
export type ReturnCode =
  | 'NMVS_SUCCESS'
  | 'NMVS_ERROR'
  | { [Family in CodeFamily]: `NMVS_${Family}_${(typeof NUMBERS)[Family][number]}` }[CodeFamily];

export const RETURN_CODE_NAMES = [
  'NMVS_SUCCESS',
  'NMVS_ERROR',
  ...Object.entries(NUMBERS).flatMap(([family, numbers]) => numbers.map((number) => `NMVS_${family}_${number}`)),
] as [ReturnCode, ...ReturnCode[]];

/** NMVS_SUCCESS and NMVS_ERROR belong to no family. */
export function familyOf(code: ReturnCode): CodeFamily | undefined {
  return /^NMVS_(\w+)_\d+$/.exec(code)?.[1] as CodeFamily | undefined;
}

const V4_COUNTERPARTS: Partial<Record<ReturnCode, ReturnCode>> = {
  NMVS_FE_LOT_17: 'NMVS_FE_LOT_12',
  NMVS_FE_LOT_18: 'NMVS_FE_LOT_13',
  NMVS_NC_PCK_31: 'NMVS_NC_PCK_27',
};

/** The code itself, or the code of the same meaning if the version's schema does not list it. */
export function codeIn(version: Version, code: ReturnCode): ReturnCode {
  return (version === 'v4' && V4_COUNTERPARTS[code]) || code;
}

const ALERT_CODES: readonly ReturnCode[] = [
  'NMVS_FE_LOT_03',
  'NMVS_FE_LOT_12',
  'NMVS_FE_LOT_13',
  'NMVS_NC_PC_02',
  'NMVS_NC_PCK_06',
  'NMVS_NC_PCK_19',
  'NMVS_NC_PCK_20',
  'NMVS_NC_PCK_21',
  'NMVS_NC_PCK_22',
  'NMVS_NC_PCK_27',
];

/** Whether the code carries an alertId. Ask before `codeIn`: a code that only v5 has raises no alert in v4 either. */
export function raisesAlert(code: ReturnCode): boolean {
  return ALERT_CODES.includes(code);
}

/** For a pack of another market: the hub cannot be reached, it does not answer in time, that market's system is down. */
export const HUB_FAILURES = ['NMVS_TE_REQ_03', 'NMVS_TE_REQ_04', 'NMVS_TE_REQ_05'] as const;

/** Whether the answer to a single-pack call holds Product and Pack, and not the ReturnCode alone. */
export function isAboutPack(code: ReturnCode): boolean {
  return /^NMVS_(SUCCESS|FE_GR|FE_LOT|FE_TX_05|NC_PC)/.test(code) || HUB_FAILURES.some((failure) => failure === code);
}

export const NOTIFICATION_NAMES = [
  'NMVS_NOTIFY_AU_01',
  'NMVS_NOTIFY_AU_02',
  'NMVS_NOTIFY_PMS_01',
  'NMVS_NOTIFY_PMS_03',
  'NMVS_NOTIFY_PMS_04',
] as const;
export type Notification = (typeof NOTIFICATION_NAMES)[number];

/** The reasons that the rules give, and one that only a condition gives. */
export const PUBLISHED_REASONS = [...REASONS, 'UNKNOWN'] as const;
export type PublishedReason = (typeof PUBLISHED_REASONS)[number];

/** How the log groups calls: successful, refused with an alert, or refused without an alert. */
export const OUTCOMES = ['SUCCESS', 'ALERT', 'REFUSED'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf(code: ReturnCode, alert: boolean): Outcome {
  if (code === 'NMVS_SUCCESS') return 'SUCCESS';
  return alert ? 'ALERT' : 'REFUSED';
}

/** What the portal shows in place of the return code, the outcome and the state of a pack that is still secret. */
export const HIDDEN = 'HIDDEN';
export type Hidden = typeof HIDDEN;

export const LOGGED_OUTCOMES = [...OUTCOMES, HIDDEN] as const;
export type LoggedOutcome = (typeof LOGGED_OUTCOMES)[number];
