import type { ReturnCode } from '../../../domain/return-codes.ts';

export interface Fault {
  soapCode: 'Sender' | 'Receiver' | 'VersionMismatch' | 'MustUnderstand';
  returnCode: ReturnCode;
  /** Which value is wrong, where it is, and what is allowed. */
  detail: string;
  /** The HTTP status, if it is not 500. */
  status?: number;
}
