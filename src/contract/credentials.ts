import { z } from 'zod';
import { ROLES, VERSIONS } from '../domain/operations.ts';
import { givenPassword, instant, line, optionalOrNull } from './fields.ts';
import { routes } from './route.ts';

/** Ids arrive as text or as a number. */
export const sandboxId = z.literal(['1', '2', 1, 2]).default('1').transform(String);

export const sandboxUserId = line(20).toUpperCase();

/** An empty ID is a script's variable that was not set. If it counted as absent, the call would affect other users. */
export const chosenUserId = optionalOrNull(
  z.string().trim().min(1, 'This is empty. Name a sandbox user, or leave this field out.').pipe(sandboxUserId),
);

/** Without `userId` the call is about the first user. */
const withPortalPassword = z.object({ currentPassword: givenPassword, userId: chosenUserId });

export const sandboxUser = z.object({
  userId: z.string(),
  name: z.string(),
  /** The user that was requested and mailed. It cannot be deleted. */
  isFirst: z.boolean(),
  /** When the user will be deleted. */
  expiresAt: instant.nullable(),
  clientLoginId: z.string(),
  role: z.enum(ROLES),
  locked: z.boolean(),
  passwordExpiresAt: instant,
  tanUnused: z.boolean(),
  certificateExpiresAt: instant.nullable(),
  createdAt: instant,
});
export type SandboxUserView = z.output<typeof sandboxUser>;

export const certificateBundle = z.object({
  p12: z.string(),
  passphrase: z.string(),
  certificatePem: z.string(),
  keyPem: z.string(),
  caPem: z.string(),
});
export type CertificateBundle = z.output<typeof certificateBundle>;

export const credentialRoutes = routes({
  requestUsername: {
    method: 'POST',
    path: '/user/sandbox/request-username',
    summary: 'Create the first sandbox user, and mail its credentials and TAN',
    access: 'supplier',
    body: z
      .object({ sandbox: sandboxId.refine((id) => id === '1', 'Only sandbox 1 (Shared-Int-1) is offered.') })
      .prefault({}),
  },
  sandboxUser: {
    method: 'GET',
    path: '/user/sandbox',
    summary: 'The state of the first sandbox user, if there is one',
    access: 'supplier',
    topic: 'profile',
    response: z.object({ user: sandboxUser.nullable() }),
  },
  unlock: {
    method: 'POST',
    path: '/user/sandbox/unlock',
    summary: 'Unlock a sandbox user',
    access: 'supplier',
    body: withPortalPassword,
  },
  newPassword: {
    method: 'POST',
    path: '/user/sandbox/new-password',
    summary: 'Mail a new initial password',
    access: 'supplier',
    throttle: 'mail',
    body: withPortalPassword,
  },
  newTan: {
    method: 'POST',
    path: '/user/sandbox/new-tan',
    summary: 'Mail a new TAN',
    access: 'supplier',
    throttle: 'mail',
    body: withPortalPassword,
  },
  setRole: {
    method: 'PUT',
    path: '/user/sandbox/role',
    summary: 'Limit the first sandbox user to one role',
    access: 'supplier',
    body: z.object({ role: z.enum(ROLES) }),
  },
  fetchCertificate: {
    method: 'POST',
    path: '/pki/certificate',
    summary: 'Issue the client certificate. A TAN works once',
    access: 'public',
    throttle: 'certificate',
    body: z.object({
      userId: sandboxUserId,
      password: givenPassword,
      tan: line(40).overwrite((text) => text.replace(/[ -]/g, '')),
    }),
    response: certificateBundle,
  },
  trustAnchor: {
    method: 'GET',
    path: '/pki/trust-anchor',
    summary: 'The certificate with which a client verifies the sandbox’s server, as ca.pem',
    access: 'public',
    response: 'file',
  },
  wsdlArchive: {
    method: 'GET',
    path: '/sandbox/wsdl/:version',
    summary: 'The WSDL and XSD files of one version, as a zip archive for use offline',
    access: 'public',
    params: z.object({ version: z.enum(VERSIONS) }),
    response: 'file',
  },
});
