import { apiTokenRoutes } from '../../../contract/api-tokens.ts';
import { ApiError } from '../../../contract/errors.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { createApiToken, listApiTokens, revokeApiTokens } from './api-tokens.ts';

export function apiTokenEndpoints(platform: Platform): Endpoint[] {
  const { db, transact } = platform;
  return [
    endpoint(apiTokenRoutes.list, ({ caller }) => listApiTokens(db, caller.supplierId)),
    endpoint(apiTokenRoutes.create, ({ caller, body }) => createApiToken(platform, caller, body.name)),
    endpoint(apiTokenRoutes.revoke, async ({ caller, params }) => {
      const revoked = await transact((t) => revokeApiTokens(t, caller, params));
      if (revoked === 0) throw new ApiError(404, 'API token not found.');
    }),
  ];
}
