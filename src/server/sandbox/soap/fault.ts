import type { ReturnCode } from '../../../domain/return-codes.ts';

export interface Fault {
  soapCode: 'Sender' | 'Receiver' | 'VersionMismatch' | 'MustUnderstand';
  returnCode: ReturnCode;
  /** Which value is wrong, where it is, and what is allowed. */
  detail: string;
  /** The HTTP status, if it is not 500. */
  status?: number;
  /** The name of the header that caused a MustUnderstand fault. */
  notUnderstood?: { uri: string; local: string };
}

/** Well-formed XML that breaks a rule of SOAP or of the schema. */
export class SchemaViolation extends Error {
  constructor(
    message: string,
    readonly fault: Pick<Fault, 'soapCode' | 'notUnderstood'> = { soapCode: 'Sender' },
  ) {
    super(message);
  }
}

export function quote(value: string): string {
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 80).replace(/[\ud800-\udbff]$/, '')}…` : value);
}
