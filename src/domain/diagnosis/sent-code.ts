import type { PackCode } from '../gs1.ts';

export type PackField = keyof PackCode;
/** A manual entry has neither batch nor expiry. */
export type SentCode = { [F in PackField | 'scheme']?: string | null | undefined };

/** The serial number comes first, because it excludes a wrong candidate. */
export const PACK_FIELDS: readonly PackField[] = ['serialNumber', 'batchId', 'productCode', 'expiryDate'];

/** This is enough for a whole code that was typed into one field. Any further characters are ignored. */
export const MAX_VALUE_LENGTH = 120;

export function sentValue(sent: SentCode, field: PackField): string | undefined {
  return sent[field]?.slice(0, MAX_VALUE_LENGTH);
}
