import type { ApiError } from '../../../contract/errors.ts';

/** Only a refusal is certain. After a broken connection or an error of the server, the call may have changed a pack. */
export function failureTitle(error: ApiError | null): string {
  const status = error?.body?.statusCode ?? 0;
  return status >= 400 && status < 500
    ? 'The call was not sent'
    : 'No answer came. The log shows whether the call was sent';
}
