import { after, DAY } from './time.ts';

/** The four values that identify a pack. */
export interface PackCode {
  productCode: string;
  batchId: string;
  expiryDate: string;
  serialNumber: string;
}

export function gtinCheckDigit(first13Digits: string): string {
  const sum = [...first13Digits].reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 1 : 3), 0);
  return String((10 - (sum % 10)) % 10);
}

/** The last day on which a pack is valid, or undefined if YYMMDD is not a date. Day 00 means the month's last day. */
export function lastValidDay(yymmdd: string): Date | undefined {
  const year = 2000 + Number(yymmdd.slice(0, 2));
  const month = Number(yymmdd.slice(2, 4)) - 1;
  const day = Number(yymmdd.slice(4));
  const date = new Date(day === 0 ? Date.UTC(year, month + 1, 0) : Date.UTC(year, month, day));
  return date.getUTCMonth() === month ? date : undefined;
}

export function isExpired(yymmdd: string, now: Date): boolean {
  const lastDay = lastValidDay(yymmdd);
  return lastDay !== undefined && now >= after(lastDay, DAY);
}

export function toYymmdd(date: Date): string {
  return date.toISOString().slice(2, 10).replaceAll('-', '');
}

/** MM/DD/YY. Day 00 is written as the month's last day, so that a spreadsheet accepts the value as a date. */
export function toUsDate(yymmdd: string): string {
  const day = lastValidDay(yymmdd);
  const exact = day ? toYymmdd(day) : yymmdd;
  return `${exact.slice(2, 4)}/${exact.slice(4)}/${exact.slice(0, 2)}`;
}
