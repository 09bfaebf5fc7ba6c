import { accountRoutes } from '../../../contract/accounts.ts';
import { commentRoutes } from '../../../contract/comments.ts';
import { ApiError } from '../../../contract/errors.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { openQuestionsOf } from './open-questions.ts';
import { readProfile } from './read-profile.ts';

export function profileEndpoints({ db }: Platform): Endpoint[] {
  return [
    endpoint(commentRoutes.openQuestions, ({ caller }) => openQuestionsOf(db, caller.supplierId)),
    endpoint(accountRoutes.profile, ({ caller, query }) => {
      if (query.em && query.em !== caller.email) throw new ApiError(404, 'Profile not found.');
      return readProfile(db, caller.userId);
    }),
  ];
}
