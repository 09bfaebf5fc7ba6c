import { randomUUID } from 'node:crypto';
import { sha256 } from '../platform/crypto/secrets.ts';

// An NMVSTrxId is 32 hex digits: 14 random, 1 for its format, 5 for the item of a bulk (0 for the call itself), and 12
// for the call's number in its account's log. So its log row can be found without an extra index.

const FORMAT = '1';

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');

export function newTransactionId(callNumber: number): string {
  const random = randomUUID();
  return random.slice(0, 8) + random.slice(-6) + FORMAT + hex(0, 5) + hex(callNumber, 12);
}

export function itemTransactionId(ticket: string, position: number): string {
  return ticket.slice(0, 15) + hex(position + 1, 5) + ticket.slice(20);
}

/** Finds the call from its own ID, or from the ID of one of its items. The call may not exist. */
export function callOfTransactionId(id: string): { number: number; nmvsTrxId: string } | undefined {
  if (!/^[0-9a-f]{32}$/.test(id)) return undefined;
  return { number: Number.parseInt(id.slice(20), 16), nmvsTrxId: itemTransactionId(id, -1) };
}

/**
 * The ANSWERS check accepts the end of an alert id. That end must differ from the NMVSTrxId's, or software that shows
 * the wrong id would pass. Stored calls of format 0 were answered without it.
 */
export function alertIdOf(nmvsTrxId: string): string {
  return nmvsTrxId[14] === '0' ? `SBX-${nmvsTrxId}` : `SBX-${nmvsTrxId}-${sha256(nmvsTrxId).slice(0, 6)}`;
}

/** The NMVSTrxId, or the start of one, in a typed text that may be an alert id. */
export function transactionIdIn(typed: string): string {
  return typed.toLowerCase().replace(/^sbx-([0-9a-f]*)(-[0-9a-f]*)?$/, '$1');
}

/** The part of an id's start that a bulk shares with its items. */
export function commonStartOfIds(start: string): string {
  return /^[0-9a-f]{16,31}$/.test(start) ? start.slice(0, 15) : start;
}
