import { expect, test } from 'vitest';
import { ApiError } from '../../../contract/errors.ts';
import { failureTitle } from './failure-title.ts';

test('a call is said not to have been sent only if the portal refused it', () => {
  const isCertain = (status) => failureTitle(new ApiError(status, '')) === 'The call was not sent';
  expect([0, 400, 409, 429, 500, 504].filter(isCertain)).toEqual([400, 409, 429]);
});
