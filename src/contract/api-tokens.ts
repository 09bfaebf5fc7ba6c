import { z } from 'zod';
import { idParams, instant, line } from './fields.ts';
import { routes } from './route.ts';

export const apiTokenRoutes = routes({
  list: {
    method: 'GET',
    path: '/user/api-tokens',
    summary: 'The company’s API tokens, without their secrets',
    access: 'supplier',
    topic: 'profile',
    response: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        country: z.string(),
        createdBy: z.string().describe('The name of the person whose role the token has'),
        createdAt: instant,
        lastUsedAt: instant.nullable(),
      }),
    ),
  },
  create: {
    method: 'POST',
    path: '/user/api-tokens',
    summary: 'Create a bearer token for packs, logs and baselines in the active country. It is shown only once',
    access: 'supplier',
    body: z.object({ name: line(100) }),
    status: 201,
    response: z.object({ id: z.string(), token: z.string() }),
  },
  revoke: {
    method: 'DELETE',
    path: '/user/api-tokens/:id',
    summary: 'Revoke an API token, also one of a colleague',
    access: 'supplier',
    params: idParams,
  },
});
