import { ANY_OWN_USER, type Batch, type Decommissioning } from './decide.ts';
import { gtinCheckDigit, type PackCode, toYymmdd } from './gs1.ts';
import { ppnOf, pznCheckDigit } from './ppn.ts';
import { ALPHANUMERIC, DIGITS, type Random, randomText, randomTextWith, UPPER_CASE } from './random.ts';
import { type BatchKind, SCENARIOS, type Scenario } from './scenarios.ts';
import { after, DAY } from './time.ts';

/** No real user id can equal this, because it contains a space. */
const ANOTHER_USER = 'another user';
const GS1_EXAMPLE_PREFIX = '0952';
/** PZNs have no range for tests. They are assigned in sequence, and are far from this first digit. */
const UNASSIGNED_PZN_PREFIX = '9';
/** Every value has one character of each group, so a wrong letter case or keyboard layout always changes it. */
const FAULT_REVEALING_CHARACTERS = [UPPER_CASE, DIGITS, 'yz'];

export type SetBatches = Record<BatchKind, Batch>;

/** The printed code, which may be wrong on purpose, and what the system stores for that serial number. */
export interface IssuedPack extends PackCode {
  scenario: Scenario;
  heldBatchId: string | null;
  decommissioning: Decommissioning | null;
}

export interface Issuer {
  random: Random;
  now: Date;
}

export function newGtin(random: Random): string {
  const digits = GS1_EXAMPLE_PREFIX + randomText(random, DIGITS, 9);
  return digits + gtinCheckDigit(digits);
}

export function newBatchId(random: Random): string {
  return `L${randomTextWith(random, ALPHANUMERIC, 7, FAULT_REVEALING_CHARACTERS)}`;
}

function newPpn(random: Random): string {
  const digits = UNASSIGNED_PZN_PREFIX + randomText(random, DIGITS, 6);
  const checkDigit = pznCheckDigit(digits);
  return checkDigit === undefined ? newPpn(random) : ppnOf(digits + checkDigit);
}

/** The batch of a PPN pack may contain only digits, capitals, - and _. */
function newPpnBatchId(random: Random): string {
  return `L${randomTextWith(random, DIGITS + UPPER_CASE, 8, [DIGITS, 'YZ', '-', '_'])}`;
}

/** Starts with 0, which is lost if software stores it as a number. */
function newNhrn(random: Random): string {
  return `0${randomText(random, DIGITS, 6)}`;
}

export function newSerial(random: Random, leadingZero: boolean): string {
  return (
    (leadingZero ? '0' : randomText(random, ALPHANUMERIC, 1)) +
    randomTextWith(random, ALPHANUMERIC, 13, FAULT_REVEALING_CHARACTERS)
  );
}

/** Starts with a letter, so that a spreadsheet does not read it as a formula. */
function newSpecialSerial(random: Random): string {
  return (
    randomText(random, UPPER_CASE, 1) +
    randomTextWith(random, ALPHANUMERIC, 19, [...FAULT_REVEALING_CHARACTERS, ...'&<"-/'])
  );
}

export function issueBatches({ random, now }: Issuer): SetBatches {
  const productCode = newGtin(random);
  const inDays = (days: number): string => toYymmdd(after(now, days * DAY));
  const batch = (differences: Partial<Batch>): Batch => ({
    productCode,
    scheme: 'GTIN',
    nhrn: null,
    batchId: newBatchId(random),
    expiryDate: inDays(1000),
    recalled: false,
    withdrawn: false,
    intermarket: false,
    ...differences,
  });
  return {
    main: batch({}),
    dayZero: batch({ expiryDate: `${inDays(900).slice(0, 4)}00` }),
    expired: batch({ expiryDate: inDays(-40) }),
    recalled: batch({ recalled: true }),
    withdrawn: batch({ productCode: newGtin(random), withdrawn: true }),
    intermarket: batch({ productCode: newGtin(random), intermarket: true }),
    ppn: batch({ productCode: newPpn(random), scheme: 'PPN', batchId: newPpnBatchId(random) }),
    nhrn: batch({ productCode: newGtin(random), nhrn: newNhrn(random) }),
  };
}

export function issuedDecommissioning(scenario: Scenario, now: Date): Decommissioning | null {
  const { setBy } = SCENARIOS[scenario];
  if (!setBy) return null;
  return {
    reason: setBy.reason,
    userId: setBy.user === 'own' ? ANY_OWN_USER : ANOTHER_USER,
    at: after(now, -setBy.daysAgo * DAY).toISOString(),
    clientTrxId: 'issued-with-the-set',
    repeats: 0,
  };
}

export function issuePack(scenario: Scenario, position: number, batches: SetBatches, issuer: Issuer): IssuedPack {
  const { random, now } = issuer;
  const { productCode, batchId, expiryDate } = batches[SCENARIOS[scenario].batch ?? 'main'];
  const pack: IssuedPack = {
    scenario,
    productCode,
    batchId,
    expiryDate,
    serialNumber: newSerial(random, position % 5 === 2),
    heldBatchId: batchId,
    decommissioning: issuedDecommissioning(scenario, now),
  };
  switch (scenario) {
    case 'ACTIVE_SPECIAL_CHARACTERS':
      return { ...pack, serialNumber: newSpecialSerial(random) };
    case 'UNKNOWN_PRODUCT':
      return { ...pack, productCode: newGtin(random), heldBatchId: null };
    case 'UNKNOWN_BATCH':
      return { ...pack, batchId: newBatchId(random), heldBatchId: null };
    case 'UNKNOWN_SERIAL':
      return { ...pack, heldBatchId: null };
    case 'WRONG_BATCH':
      return { ...pack, batchId: newBatchId(random) };
    case 'WRONG_EXPIRY':
      return { ...pack, expiryDate: toYymmdd(after(now, 500 * DAY)) };
    default:
      return pack;
  }
}
