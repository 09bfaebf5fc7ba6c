import { expect, test } from 'vitest';
import { assertReadyToServe, loadConfig } from '../settings/config.ts';
import { isDirectAndLocal, proxyProblem } from './proxy.ts';

const PRODUCTION = { PUBLIC_URL: 'https://portal.example', SMTP_URL: 'smtp://127.0.0.1' };

test.each([
  [{}, true],
  [{ HOST: '::1', PUBLIC_URL: 'http://localhost:8080' }, true],
  [{ HOST: '0.0.0.0' }, false],
  [{ PUBLIC_URL: 'https://demo.example' }, false],
])('with %j, a request that looks local can be taken as direct: %s', (settings, isDirect) => {
  const request = {
    socket: { remoteAddress: '127.0.0.1' },
    headers: {},
    hostname: '127.0.0.1',
    raw: { httpVersion: '1.1' },
  };
  expect(isDirectAndLocal(loadConfig('demo', settings), request)).toBe(isDirect);
});

test('serve does not start without TRUST_PROXY where the proxy can be elsewhere', () => {
  const start = (settings) => () => assertReadyToServe(loadConfig('serve', { ...PRODUCTION, ...settings }));
  expect(start({ HOST: '0.0.0.0' })).toThrow(/^TRUST_PROXY is required/);
  expect(start({ HOST: '0.0.0.0', TRUST_PROXY: 'loopback' })).not.toThrow();
  expect(start({})).not.toThrow();
});

test('a proxy that TRUST_PROXY does not name is named', () => {
  const request = {
    socket: { remoteAddress: '192.0.2.9' },
    headers: { 'x-forwarded-for': '192.0.2.1' },
    ips: ['192.0.2.9'],
  };
  expect(proxyProblem(loadConfig('serve', PRODUCTION), request)).toContain('Add 192.0.2.9 to TRUST_PROXY');
});
