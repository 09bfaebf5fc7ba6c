import { PACK_STATES } from '../operations.ts';
import { codeIn, NOTIFICATION_NAMES, PUBLISHED_REASONS, RETURN_CODE_NAMES } from '../return-codes.ts';
import type { SimpleType } from './schema-model.ts';

function range(min: number, max: number): string {
  return min === max ? `exactly ${min}` : `${min} to ${max}`;
}

function text(name: string, min: number, max: number): SimpleType {
  return { name, base: 'string', length: [min, max], allowed: `${range(min, max)} characters` };
}

function identifier(name: string, min: number, max: number): SimpleType {
  const allowed = `${range(min, max)} letters, digits or hyphens`;
  return { name, base: 'string', pattern: `[A-Za-z0-9\\-]{${min},${max}}`, allowed };
}

function packValue(name: string): SimpleType {
  return {
    name,
    base: 'string',
    pattern: `[A-Za-z0-9!"%&'()*+,\\-./:;<=>?_]{1,20}`,
    allowed: `1 to 20 letters, digits or characters of !"%&'()*+,-./:;<=>?_ and no spaces`,
  };
}

export function oneOf(name: string, values: readonly string[]): SimpleType {
  return { name, base: 'string', values, allowed: `one of ${values.join(', ')}` };
}

export const FIELDS = {
  clientLoginId: identifier('ClientLoginId', 1, 32),
  userId: identifier('UserId', 4, 20),
  password: { ...text('Password', 8, 60), secret: true },
  subUserId: text('SubUserId', 1, 35),
  trxId: identifier('TrxId', 8, 32),
  nmvsTrxId: identifier('NMVSTrxId', 32, 32),
  softwareName: text('SoftwareName', 1, 255),
  softwareVersion: text('SoftwareVersion', 1, 10),
  language: text('Language', 3, 3),
  pingText: text('PingText', 1, 100),
  nhrn: text('NHRN', 1, 50),
  scheme: oneOf('Scheme', ['GTIN', 'PPN']),
  productCode: {
    name: 'ProductCodeValue',
    base: 'string',
    pattern: '[A-Za-z0-9]{1,22}',
    allowed: '1 to 22 letters or digits',
  },
  serialNumber: packValue('SerialNumber'),
  batchId: packValue('BatchId'),
  expiryDate: {
    name: 'ExpDate',
    base: 'token',
    pattern: '[0-9]{2}(0[1-9]|1[0-2])([0-2][0-9]|3[01])',
    allowed: 'YYMMDD, with month 01 to 12 and day 00 to 31',
  },
  termsVersion: { name: 'TermsVersion', base: 'positiveInteger', allowed: 'a positive whole number' },
  termsText: { name: 'TermsText', base: 'string', allowed: 'any text' },
  flag: { name: 'Flag', base: 'boolean', allowed: 'true or false' },
  date: { name: 'Day', base: 'date', allowed: 'an XML date' },
  dateTime: { name: 'Instant', base: 'dateTime', allowed: 'an XML dateTime' },
  state: oneOf('PackState', PACK_STATES),
  reason: oneOf('Reason', PUBLISHED_REASONS),
  returnCode: {
    ...oneOf('Code', RETURN_CODE_NAMES),
    v4Values: RETURN_CODE_NAMES.filter((code) => codeIn('v4', code) === code),
  },
  notificationCode: oneOf('NotificationCode', NOTIFICATION_NAMES),
  description: text('Description', 1, 255),
  alertId: text('AlertId', 1, 200),
} as const satisfies Record<string, SimpleType>;
