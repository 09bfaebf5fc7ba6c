import type { FastifyRequest } from 'fastify';
import { ApiError } from '../../../contract/errors.ts';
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

export async function identifyCaller(
  { access, linkKind }: Pick<Route, 'access' | 'linkKind'>,
  request: FastifyRequest,
  find: Authenticators,
): Promise<SupplierCaller | StaffCaller | undefined> {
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
      return signedIn(bearer && (await find.supplier(bearer)));
    case 'pipeline':
      return signedIn(bearer && ((await find.supplier(bearer)) ?? (await find.apiToken(bearer))));
    case 'link':
    case 'download': {
      const { token } = request.query as { token?: unknown };
      const caller = typeof token === 'string' ? await find.download(token, linkKind) : undefined;
      return caller ?? identifyCaller({ access: access === 'link' ? 'supplier' : 'pipeline' }, request, find);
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
