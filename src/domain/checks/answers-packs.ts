// Every pack has a product and a batch that the system knows, and all labels are made in the same way.
// So only the answer for its serial number tells a pack's state. A mistyped serial number and G101 tell nothing.
import type { Batch } from '../decide.ts';
import { toYymmdd } from '../gs1.ts';
import type { Random } from '../random.ts';
import type { ReturnCode } from '../return-codes.ts';
import type { Scenario } from '../scenarios.ts';
import { type Issuer, issuedDecommissioning, newBatchId, newGtin, newSerial } from '../test-data.ts';
import { after, DAY } from '../time.ts';
import type { CheckPack } from './check.ts';
import { SHOWN_VALUES, type Shown } from './names.ts';

const PACK_COUNT = 12;
const GOOD_COUNTS = [3, 4, 5];

/** `answer` is given to every call on the pack, in place of the rules' answer. */
interface PackKind {
  scenario: Scenario;
  answer?: ReturnCode;
}

const kindsOf = (...scenarios: Scenario[]): PackKind[] => scenarios.map((scenario) => ({ scenario }));

const WITH_ALERT: PackKind[] = [
  ...kindsOf('UNKNOWN_SERIAL', 'WRONG_BATCH', 'WRONG_EXPIRY'),
  { scenario: 'UNKNOWN_BATCH', answer: 'NMVS_FE_LOT_03' },
];

/** These codes are rare, so they also show what the software does with a code that it does not know. */
const TECHNICAL_CODES: ReturnCode[] = ['NMVS_TE_IF_01', 'NMVS_TI_RT_03', 'NMVS_TI_TO_01', 'NMVS_TI_XM_01'];

const KINDS: Record<Shown, PackKind[]> = {
  OK: kindsOf('ACTIVE'),
  INACTIVE: kindsOf(
    'SUPPLIED_ELSEWHERE',
    'LOCKED_ELSEWHERE',
    'DESTROYED',
    'STOLEN',
    'EXPORTED_ELSEWHERE',
    'SAMPLE_ELSEWHERE',
    'FREESAMPLE_ELSEWHERE',
  ),
  EXPIRED: kindsOf('EXPIRED'),
  RECALLED: kindsOf('RECALLED'),
  WITHDRAWN: kindsOf('WITHDRAWN'),
  UNKNOWN: [...WITH_ALERT, { scenario: 'UNKNOWN_PRODUCT', answer: 'NMVS_NC_PC_01' }],
  NO_ANSWER: TECHNICAL_CODES.map((answer) => ({ scenario: 'ACTIVE', answer })),
};

const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)] as Item;

/** At least one unknown pack raises an alert, so that every attempt asks for an alert id. */
function chooseKinds(random: Random): PackKind[] {
  const notGood = SHOWN_VALUES.filter((shown) => shown !== 'OK');
  const chosen = [
    ...Array.from({ length: pick(random, GOOD_COUNTS) }, () => pick(random, KINDS.OK)),
    ...notGood.map((shown) => pick(random, shown === 'UNKNOWN' ? WITH_ALERT : KINDS[shown])),
  ];
  while (chosen.length < PACK_COUNT) chosen.push(pick(random, KINDS[pick(random, notGood)]));
  const shuffled: PackKind[] = [];
  for (const kind of chosen) shuffled.splice(random(shuffled.length + 1), 0, kind);
  return shuffled;
}

function issueSecretPack(
  { scenario, answer }: PackKind,
  { random, now }: Issuer,
): { pack: CheckPack; batches: Batch[] } {
  const days = scenario === 'EXPIRED' ? -30 - random(300) : 400 + random(700);
  const inDays = (count: number): string => toYymmdd(after(now, count * DAY));
  const label = { productCode: newGtin(random), batchId: newBatchId(random), expiryDate: inDays(days) };
  const printed: Batch = {
    ...label,
    scheme: 'GTIN',
    nhrn: null,
    expiryDate: scenario === 'WRONG_EXPIRY' ? inDays(days - 200) : label.expiryDate,
    recalled: scenario === 'RECALLED',
    withdrawn: scenario === 'WITHDRAWN',
    intermarket: false,
  };
  const held = scenario === 'WRONG_BATCH' ? { ...printed, batchId: newBatchId(random) } : printed;
  const pack: CheckPack = {
    ...label,
    scenario,
    serialNumber: newSerial(random, false),
    heldBatchId: scenario.startsWith('UNKNOWN_') ? null : held.batchId,
    decommissioning: issuedDecommissioning(scenario, now),
    ...(answer && { fault: { kind: 'ANSWER', returnCode: answer } }),
  };
  return { pack, batches: [...new Set([printed, held])] };
}

/** The packs of one attempt at the ANSWERS check, in random order. */
export function issueSecretPacks(issuer: Issuer): { packs: CheckPack[]; batches: Batch[] } {
  const issued = chooseKinds(issuer.random).map((kind) => issueSecretPack(kind, issuer));
  return { packs: issued.map(({ pack }) => pack), batches: issued.flatMap(({ batches }) => batches) };
}
