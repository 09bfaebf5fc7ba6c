import type { FastifyRequest } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import type { Access } from '../../../contract/route.ts';
import { isLoopback } from '../config.ts';
import type { StaffCaller, SupplierCaller } from './endpoint.ts';

/** Each finds the owner of one kind of token, and no other kind. */
export interface Authenticators {
  supplier(token: string): Promise<SupplierCaller | undefined>;
  apiToken(token: string): Promise<SupplierCaller | undefined>;
  download(token: string): Promise<SupplierCaller | undefined>;
  staff(token: string): Promise<StaffCaller | undefined>;
}

/** The Host header counts too: another site's page can point its own name at 127.0.0.1. */
function comesFromThisMachine({ socket, headers, hostname }: FastifyRequest): boolean {
  const forwarded = headers['x-forwarded-for'] ?? headers.forwarded;
  return !forwarded && isLoopback(socket.remoteAddress ?? '') && isLoopback(hostname);
}

function signedIn<Caller>(caller: Caller | undefined | ''): Caller {
  if (!caller) throw new ApiError(401, 'You are not signed in, or your sign-in has ended. Please sign in.');
  return caller;
}

export async function identifyCaller(
  access: Access,
  request: FastifyRequest,
  find: Authenticators,
): Promise<SupplierCaller | StaffCaller | undefined> {
  const bearer = request.headers.authorization?.match(/^Bearer +(\S+)/i)?.[1];
  switch (access) {
    case 'public':
      return undefined;
    case 'demo':
      if (!comesFromThisMachine(request))
        throw new ApiError(403, 'This answers only callers on the demo’s own machine.');
      return undefined;
    case 'supplier':
      return signedIn(bearer && (await find.supplier(bearer)));
    case 'pipeline':
      return signedIn(bearer && ((await find.supplier(bearer)) ?? (await find.apiToken(bearer))));
    case 'link':
    case 'download': {
      const { token } = request.query as { token?: unknown };
      const caller = typeof token === 'string' ? await find.download(token) : undefined;
      return caller ?? identifyCaller(access === 'link' ? 'supplier' : 'pipeline', request, find);
    }
    case 'reviewer':
    case 'admin': {
      const member = signedIn(bearer && (await find.staff(bearer)));
      // Already here, so that the log can say who was refused.
      request.setDecorator('caller', member);
      if (access === 'admin' && member.role !== 'ADMIN') throw new ApiError(403, 'Only an administrator may do this.');
      return member;
    }
  }
}
