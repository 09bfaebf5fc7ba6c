import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Route } from '../../../contract/route.ts';
import { sha256 } from '../crypto/secrets.ts';
import type { StaffCaller, SupplierCaller } from './endpoint.ts';

/** Says who made each sign-in and each refused call, and from where. An e-mail address appears only as a digest. */
export function logSecurityEvent(route: Route, request: FastifyRequest, { statusCode }: FastifyReply): void {
  const isRefused = statusCode >= 400 && statusCode < 500;
  const isSignIn = route.throttle === 'signIn';
  if (!isRefused && !isSignIn) return;
  const { userId, staffId } =
    request.getDecorator<Partial<Pick<SupplierCaller, 'userId'> & Pick<StaffCaller, 'staffId'>> | undefined>(
      'caller',
    ) ?? {};
  const email = (request.body as { email?: unknown } | undefined)?.email;
  const account = isSignIn && typeof email === 'string' ? sha256(email).slice(0, 16) : undefined;
  request.log.info(
    { route: `${route.method} ${route.path}`, statusCode, ip: request.ip, userId, staffId, account },
    isRefused ? 'A request was refused' : 'A sign-in was answered',
  );
}
