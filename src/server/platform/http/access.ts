import type { FastifyRequest } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
import { may, type Permission, permissionFor, type TeamRole, whyNotAllowed } from '../../../contract/roles.ts';
import type { LinkKind, Route } from '../../../contract/route.ts';
import type { StaffCaller, SupplierCaller } from './endpoint.ts';

/** Each function accepts only one kind of token, and finds its owner. */
export interface Authenticators {
  supplier(token: string): Promise<SupplierCaller | undefined>;
  apiToken(token: string): Promise<SupplierCaller | undefined>;
  download(token: string, kind: LinkKind | undefined): Promise<SupplierCaller | undefined>;
  staff(token: string): Promise<StaffCaller | undefined>;
  opensInbox(request: FastifyRequest, key: string | undefined): boolean;
}

function signedIn<Caller>(caller: Caller | undefined | ''): Caller {
  if (!caller) throw new ApiError(401, 'You are not signed in, or your sign-in has ended. Please sign in.');
  return caller;
}

async function findSupplier(
  { access, linkKind }: Route,
  request: FastifyRequest,
  bearer: string | undefined,
  find: Authenticators,
): Promise<SupplierCaller | undefined> {
  const { token } = request.query as { token?: unknown };
  const takesLink = (access === 'link' || access === 'download') && typeof token === 'string';
  const byLink = takesLink ? await find.download(token, linkKind) : undefined;
  if (byLink || !bearer) return byLink;
  const takesApiToken = access === 'pipeline' || access === 'download';
  return (await find.supplier(bearer)) ?? (takesApiToken ? find.apiToken(bearer) : undefined);
}

export function roleTooLow(role: TeamRole, permission: Permission): ApiError {
  return new ApiError(403, whyNotAllowed(role, permission), { reason: 'role_too_low' });
}

export async function identifyCaller(
  route: Route,
  request: FastifyRequest,
  find: Authenticators,
): Promise<SupplierCaller | StaffCaller | undefined> {
  const { access } = route;
  const bearer = request.headers.authorization?.match(/^Bearer +(\S+)/i)?.[1];
  switch (access) {
    case 'public':
      return undefined;
    case 'demo':
      if (!find.opensInbox(request, bearer))
        throw new ApiError(403, 'The inbox needs the key that the demo printed at its start.', {
          reason: 'key_required',
        });
      return undefined;
    case 'supplier':
    case 'pipeline':
    case 'link':
    case 'download': {
      const caller = signedIn(await findSupplier(route, request, bearer, find));
      request.setDecorator('caller', caller);
      const isOwn = route.openForOwnId && (request.params as { id: string }).id === caller.userId;
      if (!isOwn && !may(caller.role, permissionFor(route))) throw roleTooLow(caller.role, permissionFor(route));
      return caller;
    }
    case 'reviewer':
    case 'admin': {
      const member = signedIn(bearer && (await find.staff(bearer)));
      // This is set before the role is checked, so that the log can say who was refused.
      request.setDecorator('caller', member);
      if (access === 'admin' && member.role !== 'ADMIN') throw new ApiError(403, 'Only an administrator may do this.');
      return member;
    }
  }
}
