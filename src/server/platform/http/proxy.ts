import type { FastifyRequest } from 'fastify';
import { type Config, isLoopback } from '../settings/config.ts';

const PROXY_HEADER = /^(x-forwarded-.*|forwarded|via|x-real-ip)$/;

/** Whether the caller is on this machine, and no proxy can be in between. */
export function isDirectAndLocal(
  { host, publicUrl }: Config,
  { socket, headers, hostname, raw }: FastifyRequest,
): boolean {
  // By default nginx adds no header, but it can be recognised because it uses HTTP/1.0.
  const isForwarded = raw.httpVersion === '1.0' || Object.keys(headers).some((name) => PROXY_HEADER.test(name));
  // The Host header counts too: another site's page can point its own name at 127.0.0.1.
  return !isForwarded && [host, new URL(publicUrl).hostname, socket.remoteAddress ?? '', hostname].every(isLoopback);
}

/** Says what to change if this request shows that all users behind the proxy count as one address. */
export function proxyProblem(
  { mode, publicUrl }: Config,
  { headers, ips = [], socket }: FastifyRequest,
): string | undefined {
  if (mode !== 'serve' || !publicUrl.startsWith('https:') || ips.length > 1) return undefined;
  const fix = headers['x-forwarded-for']
    ? `Add ${socket.remoteAddress} to TRUST_PROXY if that is your proxy.`
    : 'Make the proxy send the header X-Forwarded-For.';
  return `The portal does not see its users’ addresses, so one person’s wrong passwords can lock others out. ${fix}`;
}
