import { shortWording } from './messages.ts';

export const REJECTION_REASONS = ['insufficient_info', 'multi_accounts', 'general_rejection'] as const;
export type RejectionReason = (typeof REJECTION_REASONS)[number];

export type ErrorReason =
  | RejectionReason
  | 'login_failure'
  | 'code_required'
  | 'enrolment_required'
  | 'pending_confirmation'
  | 'pending_fetch'
  | 'pending_approval'
  | 'inactive_sws'
  | 'account_existed'
  | 'unsupported_country'
  | 'already_confirmed'
  | 'token_invalid'
  | 'password_policy'
  | 'account_not_existed'
  | 'captcha_failed'
  | 'key_required'
  | 'role_too_low'
  | 'registration_closed'
  | 'changed_meanwhile';

export interface ErrorBody {
  statusCode: number;
  message: string | string[];
  reason?: ErrorReason | undefined;
  fields?: Record<string, string> | undefined;
}

/** Handlers throw this error, and the browser's client throws it again when it receives the answer. */
export class ApiError extends Error {
  readonly body: ErrorBody;

  constructor(statusCode: number, message: ErrorBody['message'], details: Pick<ErrorBody, 'reason' | 'fields'> = {}) {
    super([message].flat().join(' '));
    this.body = { statusCode, message, reason: details.reason, fields: details.fields };
  }
}

export function invalidInput(fields: Record<string, string>, reason?: ErrorReason): ApiError {
  const messages = Object.entries(fields).map(([path, message]) => `${path}: ${shortWording(message)}`);
  return new ApiError(400, messages, { fields, reason });
}

/** Throws a 404 if there is no row. A row that belongs to someone else gets the same answer. */
export function found<T>(row: T | undefined, what: string): T {
  if (row === undefined) throw new ApiError(404, `${what} not found.`);
  return row;
}
