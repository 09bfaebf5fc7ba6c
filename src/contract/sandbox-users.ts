import { z } from 'zod';
import { CERTIFICATE_LIFETIME } from '../domain/admission.ts';
import { ROLES } from '../domain/operations.ts';
import { DAY } from '../domain/time.ts';
import { certificateBundle, sandboxUser, sandboxUserId } from './credentials.ts';
import { line, optionalOrNull } from './fields.ts';
import { routes } from './route.ts';

export const SANDBOX_USER_LIMITS = {
  /** Includes the first user. */
  users: 200,
  ttlMinutes: 365 * 24 * 60,
  /** A leaked or forgotten pipeline must not leave working credentials behind. */
  tokenTtlMinutes: 24 * 60,
} as const;

const name = line(100);
const role = z.enum(ROLES);
const userParams = z.object({ userId: sandboxUserId });

const newUser = z.object({
  name,
  /** `ALL` by default. */
  role: optionalOrNull(role),
  /** Without it, a user made by a person never expires, and one made by an API token expires after a day. */
  ttlMinutes: optionalOrNull(z.int().min(1).max(SANDBOX_USER_LIMITS.ttlMinutes)),
  /** For software that reads the end date from its certificate file, which no condition can change. */
  certificateDays: optionalOrNull(
    z
      .int()
      .min(1)
      .max(CERTIFICATE_LIFETIME / DAY),
  ),
});
export type NewSandboxUser = z.output<typeof newUser>;

const createdUser = z.object({
  ...sandboxUser.shape,
  url: z.string(),
  password: z.string(),
  ...certificateBundle.shape,
});
export type CreatedSandboxUser = z.output<typeof createdUser>;

export const sandboxUserRoutes = routes({
  list: {
    method: 'GET',
    path: '/sandbox/users',
    summary: 'The supplier’s sandbox users: the first user, then the newest',
    access: 'pipeline',
    topic: 'profile',
    response: z.array(sandboxUser),
  },
  create: {
    method: 'POST',
    path: '/sandbox/users',
    summary: 'Create a further sandbox user. Its password and its private key are shown only in this answer',
    access: 'pipeline',
    body: newUser,
    response: createdUser,
    status: 201,
  },
  change: {
    method: 'PUT',
    path: '/sandbox/users/:userId',
    summary: 'Change the name or the role of a sandbox user',
    access: 'supplier',
    params: userParams,
    body: z.object({ name: name.optional(), role: role.optional() }),
  },
  remove: {
    method: 'DELETE',
    path: '/sandbox/users/:userId',
    summary: 'Delete a further sandbox user. Its calls stay in the log',
    access: 'pipeline',
    params: userParams,
  },
});
