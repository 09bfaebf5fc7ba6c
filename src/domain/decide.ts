import { gtinCheckDigit, isExpired, lastValidDay } from './gs1.ts';
import type { Product } from './label.ts';
import {
  isSameBatchBulk,
  isUndo,
  type Operation,
  type PackReason,
  type PackState,
  type Reason,
  type Role,
  roleAllows,
  type Version,
} from './operations.ts';
import { hasWrongPpnCheckDigits } from './ppn.ts';
import type { ReturnCode } from './return-codes.ts';
import { after, HOUR } from './time.ts';

export const UNDO_LIMIT = 240 * HOUR;
const REPEATS_WITHOUT_ALERT = 2;
/** A pack that is issued as dispensed by "you" belongs to whichever user asks. No real user ID contains a space. */
export const ANY_OWN_USER = 'any own user';

/** One pack operation, as the client sent it. A manual entry has neither batch nor expiry. */
export interface PackRequest {
  operation: string;
  scheme: string;
  productCode: string;
  /** It never changes the decision, because the product code alone identifies the product. */
  nhrn?: string | undefined;
  batchId?: string | undefined;
  expiryDate?: string | undefined;
  serialNumber: string;
  clientTrxId: string;
  refClientTrxId?: string | undefined;
}

export interface PackCall {
  request: PackRequest;
  operation: Operation;
  version: Version;
  userId: string;
  role: Role;
}

export interface Batch extends Product {
  batchId: string;
  expiryDate: string;
  recalled: boolean;
  withdrawn: boolean;
  intermarket: boolean;
}

/** Why a pack is inactive, and who decommissioned it. An active pack has no such record. */
export interface Decommissioning {
  reason: PackReason;
  userId: string;
  at: string;
  /** The original time, kept while a condition has moved `at` into the past. */
  realAt?: string;
  clientTrxId: string;
  repeats: number;
}

export interface StoredPack {
  batch: Batch;
  decommissioning: Decommissioning | null;
}

export interface StoredProduct {
  /** Every batch of the requested product. It is empty if the product is unknown. */
  batches: readonly Batch[];
  /** The pack of that product that has the requested serial number. */
  pack: StoredPack | undefined;
}

export interface PackStatus {
  state: PackState;
  reason?: Reason | undefined;
}

export interface Decision extends PackStatus {
  code: ReturnCode;
  alert: boolean;
  /** The stored batch, once the pack is identified. */
  batch?: Batch;
  /** The stored NHRN, once the product is identified. */
  nhrn?: string | undefined;
  change?: { decommissioning: Decommissioning | null };
}

type RuleResult = Pick<Decision, 'code' | 'alert' | 'change'>;

const refuse = (code: ReturnCode): RuleResult => ({ code, alert: false });
const raiseAlert = (code: ReturnCode): RuleResult => ({ code, alert: true });
const SUCCEEDED: RuleResult = { code: 'NMVS_SUCCESS', alert: false };

/** Decides the answer and the state change for one pack operation, in a single call or in either kind of bulk. */
export function decide(call: PackCall, product: StoredProduct, now: Date): Decision {
  const found = identify(call, product);
  const nhrn = product.batches.find(({ scheme }) => scheme === call.request.scheme)?.nhrn ?? undefined;
  if ('code' in found) return { code: found.code, alert: found.alert, state: 'UNKNOWN', nhrn };
  const result = applyOperation(call, found, now);
  const { batch } = found;
  const { decommissioning } = result.change ?? found;
  return { batch, nhrn, ...result, ...statusOf({ batch, decommissioning }, now) };
}

export function statusOf(pack: StoredPack, now: Date): PackStatus {
  const reason = pack.decommissioning?.reason ?? batchReason(pack.batch, now);
  return reason ? { state: 'INACTIVE', reason } : { state: 'ACTIVE' };
}

function batchReason(batch: Batch, now: Date): Reason | undefined {
  if (batch.recalled) return 'RECALLED';
  if (isExpired(batch.expiryDate, now)) return 'EXPIRED';
  return batch.withdrawn ? 'WITHDRAWN' : undefined;
}

function identify({ request, operation, role }: PackCall, { batches, pack }: StoredProduct): StoredPack | RuleResult {
  const { scheme, productCode, batchId, expiryDate } = request;
  if (!roleAllows(role, operation)) return refuse('NMVS_FE_AU_03');
  if (scheme === 'GTIN') {
    if (!/^\d{14}$/.test(productCode)) return refuse('NMVS_FE_GR_01');
    if (gtinCheckDigit(productCode.slice(0, 13)) !== productCode[13]) return refuse('NMVS_FE_GR_04');
  } else if (hasWrongPpnCheckDigits(productCode)) return refuse('NMVS_FE_GR_04');
  if (expiryDate !== undefined && !lastValidDay(expiryDate)) return refuse('NMVS_FE_LOT_07');
  const [anyBatch] = batches;
  if (anyBatch?.scheme !== scheme) return refuse('NMVS_NC_PC_01');
  if (anyBatch.intermarket && isSameBatchBulk(operation)) return refuse('NMVS_NC_PC_01');
  if (batchId === undefined) return pack ?? raiseAlert('NMVS_NC_PC_02');
  if (!pack) return raiseAlert(batches.some((batch) => batch.batchId === batchId) ? 'NMVS_NC_PC_02' : 'NMVS_FE_LOT_03');
  if (pack.batch.batchId !== batchId) return raiseAlert('NMVS_FE_LOT_13');
  if (pack.batch.expiryDate !== expiryDate) return raiseAlert('NMVS_FE_LOT_12');
  return pack;
}

function applyOperation(call: PackCall, pack: StoredPack, now: Date): RuleResult {
  const reason = call.operation.action?.sets;
  if (!reason) return SUCCEEDED;
  return isUndo(call.operation) ? undo(call, reason, pack, now) : decommission(call, reason, pack, now);
}

function isSetBy(earlier: Decommissioning, { userId }: PackCall): boolean {
  return earlier.userId === userId || earlier.userId === ANY_OWN_USER;
}

function decommission(call: PackCall, reason: PackReason, pack: StoredPack, now: Date): RuleResult {
  const { decommissioning: earlier, batch } = pack;
  const batchIsInactive = batchReason(batch, now) !== undefined;
  if (!earlier && !batchIsInactive) {
    const { userId, request } = call;
    const decommissioning = { reason, userId, at: now.toISOString(), clientTrxId: request.clientTrxId, repeats: 0 };
    return { change: { decommissioning }, ...SUCCEEDED };
  }
  if (batch.intermarket) return raiseAlert(earlier?.reason === reason ? 'NMVS_NC_PCK_19' : 'NMVS_NC_PCK_27');
  const dispensesAgain = reason === 'SUPPLIED' && earlier?.reason === reason && isSetBy(earlier, call);
  if (dispensesAgain && earlier.repeats < REPEATS_WITHOUT_ALERT) {
    return { ...refuse('NMVS_NC_PCK_23'), change: { decommissioning: { ...earlier, repeats: earlier.repeats + 1 } } };
  }
  if (batchIsInactive) return refuse(call.version === 'v4' ? 'NMVS_NC_PCK_22' : 'NMVS_NC_PCK_30');
  return raiseAlert('NMVS_NC_PCK_22');
}

function undo(call: PackCall, reason: PackReason, pack: StoredPack, now: Date): RuleResult {
  const earlier = pack.decommissioning;
  if (earlier && earlier.reason !== reason) return raiseAlert('NMVS_NC_PCK_06');
  if (!earlier || batchReason(pack.batch, now)) {
    return refuse(call.version === 'v4' ? 'NMVS_NC_PCK_06' : 'NMVS_NC_PCK_29');
  }
  if (!isSetBy(earlier, call)) return raiseAlert('NMVS_NC_PCK_21');
  if (reason !== 'LOCKED' && now > after(new Date(earlier.at), UNDO_LIMIT)) return raiseAlert('NMVS_NC_PCK_20');
  const { refClientTrxId } = call.request;
  if (refClientTrxId !== undefined && refClientTrxId !== earlier.clientTrxId) return refuse('NMVS_FE_TX_05');
  return { change: { decommissioning: null }, ...SUCCEEDED };
}
