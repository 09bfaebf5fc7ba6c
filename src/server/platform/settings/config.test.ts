import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { StartupError } from '../startup-error.ts';
import { assertReadyToServe, isLoopback, loadConfig } from './config.ts';
import type { Environment } from './environment.ts';

const KEY = 'k'.repeat(32);
const EXISTING_FILE = import.meta.filename;

/** The sentence with which the start stops, or undefined if it continues. */
function refusalOf(start: () => unknown): string | undefined {
  try {
    start();
    return undefined;
  } catch (error) {
    if (error instanceof StartupError) return error.message;
    throw error;
  }
}

describe('the defaults', () => {
  test('of the demo are local, with every protection on', () => {
    expect(loadConfig('demo', {})).toEqual({
      mode: 'demo',
      host: '127.0.0.1',
      port: 3000,
      sandboxPorts: [8443, 8444, 8445, 8446, 8447, 8448, 8458],
      dataDir: join(process.cwd(), 'data'),
      publicUrl: 'http://127.0.0.1:3000',
      sandboxUrl: 'https://127.0.0.1:8443',
      trustProxy: [],
      trustProxyIsSet: false,
      mailFrom: 'NMVS Supplier Portal <no-reply@localhost>',
      captcha: true,
      rateLimits: true,
      logLevel: 'warn',
    });
  });

  test('of serve differ in the trusted proxy and the log level', () => {
    expect(loadConfig('serve', {})).toEqual({
      ...loadConfig('demo', {}),
      mode: 'serve',
      trustProxy: ['loopback'],
      logLevel: 'info',
    });
  });

  test('also apply to a setting that is empty or only white space', () => {
    expect(loadConfig('serve', { PORT: '', SECRET_KEY: ' ', TRUST_PROXY: '\t' })).toEqual(loadConfig('serve', {}));
  });
});

test.for<[Environment, object]>([
  [{ PORT: ' 1 ' }, { port: 1, publicUrl: 'http://127.0.0.1:1' }],
  [{ PORT: '65535' }, { port: 65535 }],
  [
    { SANDBOX_PORT: '9443, 9444;9445 9443' },
    { sandboxPorts: [9443, 9444, 9445], sandboxUrl: 'https://127.0.0.1:9443' },
  ],
  [{ HOST: '0.0.0.0' }, { host: '0.0.0.0', publicUrl: 'http://127.0.0.1:3000' }],
  [{ HOST: '::' }, { host: '::', publicUrl: 'http://127.0.0.1:3000' }],
  [{ HOST: '::1' }, { publicUrl: 'http://[::1]:3000', sandboxUrl: 'https://[::1]:8443' }],
  [{ HOST: 'portal.example' }, { publicUrl: 'http://portal.example:3000' }],
  [
    { PUBLIC_URL: 'https://Portal.example:443/' },
    {
      publicUrl: 'https://portal.example',
      sandboxUrl: 'https://portal.example:8443',
      mailFrom: 'NMVS Supplier Portal <no-reply@portal.example>',
    },
  ],
  [{ SANDBOX_URL: 'https://sandbox.example:9443' }, { sandboxUrl: 'https://sandbox.example:9443' }],
  [{ DATA_DIR: 'var/portal' }, { dataDir: join(process.cwd(), 'var/portal') }],
  [
    { DATABASE_URL: 'postgres://nmvs@/nmvs?host=/run/postgresql', SECRET_KEY: KEY },
    { databaseUrl: 'postgres://nmvs@/nmvs?host=/run/postgresql', secretKey: KEY },
  ],
  [{ DATABASE_URL: 'postgresql://db.example/x', SECRET_KEY: KEY }, { databaseUrl: 'postgresql://db.example/x' }],
  [{ NEW_SECRET_KEY: KEY }, { newSecretKey: KEY, secretKey: undefined }],
  [{ METRICS_PORT: '9100', HOST: '0.0.0.0' }, { metrics: { host: '127.0.0.1', port: 9100 } }],
  [{ METRICS_PORT: '9100', METRICS_HOST: '::1' }, { metrics: { host: '::1', port: 9100 } }],
  [{ METRICS_HOST: '::1' }, { metrics: undefined }],
  [
    { TRUST_PROXY: '192.0.2.1, 2001:db8::/32,loopback' },
    { trustProxy: ['192.0.2.1', '2001:db8::/32', 'loopback'], trustProxyIsSet: true },
  ],
  [{ SMTP_URL: 'smtps://user:password@mail.example' }, { smtpUrl: 'smtps://user:password@mail.example' }],
  [{ MAIL_FROM: 'Portal <portal@mail.example>' }, { mailFrom: 'Portal <portal@mail.example>' }],
  [{ CLAMD_URL: 'tcp://127.0.0.1:3310' }, { clamdUrl: 'tcp://127.0.0.1:3310' }],
  [{ DOCUMENT_SERVICE_URL: 'https://files.example/new' }, { documentServiceUrl: 'https://files.example/new' }],
  [{ SENTRY_DSN: 'https://key@sentry.example/1' }, { sentryDsn: 'https://key@sentry.example/1' }],
  [{ CAPTCHA: 'off' }, { captcha: false, rateLimits: true }],
  [
    { RATE_LIMITS: 'off', CAPTCHA: 'on' },
    { captcha: true, rateLimits: false },
  ],
  [{ LOG_LEVEL: 'debug' }, { logLevel: 'debug' }],
])('%j is accepted', ([environment, expected]) => {
  expect(loadConfig('demo', environment)).toMatchObject(expected);
});

test('the paths of the sandbox’s own certificate and key are made absolute', () => {
  const keyFile = join(import.meta.dirname, 'config.ts');
  const environment = { SANDBOX_TLS_CERT: relative('.', EXISTING_FILE), SANDBOX_TLS_KEY: relative('.', keyFile) };
  expect(loadConfig('serve', environment).sandboxTls).toEqual({ certFile: EXISTING_FILE, keyFile });
});

test.for<[string, string, string[]]>([
  ['HOST', 'an IP address or a host name', ['two words', 'http://127.0.0.1']],
  ['METRICS_HOST', 'an IP address or a host name', ['127.0.0.1:9100']],
  ['PORT', 'a port number from 1 to 65535', ['eighty', '0', '65536', '-1', '80.5', '0x50']],
  ['METRICS_PORT', 'a port number from 1 to 65535', ['0']],
  ['SANDBOX_PORT', 'one or more port numbers from 1 to 65535, separated by commas', ['8443,70000', ',']],
  ['DATABASE_URL', 'a URL such as postgres://user:password@host/database', ['mysql://user:s3cret@db.example/x']],
  ['SECRET_KEY', 'at least 32 characters long', ['k'.repeat(31)]],
  ['NEW_SECRET_KEY', 'at least 32 characters long', ['k'.repeat(31)]],
  [
    'PUBLIC_URL',
    'an http or https address without a path, such as https://portal.example.org',
    ['portal.example', 'ftp://p.example', 'https://p.example/path', 'https://p.example?a', 'https://user@p.example'],
  ],
  [
    'SANDBOX_URL',
    'an https address without a path, such as https://sandbox.example.org:8443',
    ['http://sandbox.example', 'https://sandbox.example/path'],
  ],
  ['TRUST_PROXY', 'IP addresses or CIDR ranges, separated by commas', ['true', 'proxy.example', '192.0.2.0/33']],
  ['SANDBOX_TLS_CERT', 'the path of a PEM file that exists', ['missing.pem']],
  ['SANDBOX_TLS_KEY', 'the path of a PEM file that exists', ['missing.key']],
  ['SMTP_URL', 'a URL such as smtps://user:password@mail.example.org', ['https://user:s3cret@mail.example']],
  ['MAIL_FROM', 'an e-mail address, with or without a name', ['portal', 'Portal\nBcc: other@mail.example']],
  ['CLAMD_URL', 'an address such as tcp://127.0.0.1:3310', ['http://127.0.0.1:3310']],
  ['DOCUMENT_SERVICE_URL', 'an http or https URL', ['ftp://files.example']],
  [
    'SENTRY_DSN',
    'a DSN such as https://key@sentry.example.org/1',
    ['https://sentry.example/1', 'https://key@sentry.example'],
  ],
  ['CAPTCHA', 'on or off', ['maybe', 'false']],
  ['RATE_LIMITS', 'on or off', ['0']],
  ['LOG_LEVEL', 'debug, info, warn or error', ['trace']],
])('%s must be %s, and the refusal does not repeat the value', ([name, rule, values]) => {
  for (const value of values)
    expect(refusalOf(() => loadConfig('demo', { [name]: value }))).toBe(`${name} must be ${rule}.`);
});

test.for<[Environment, string]>([
  [{ DATABASE_URL: 'postgres://user:s3cret@127.0.0.1/x' }, 'SECRET_KEY is required with DATABASE_URL.'],
  [{ SANDBOX_TLS_CERT: EXISTING_FILE }, 'SANDBOX_TLS_CERT and SANDBOX_TLS_KEY must be set together.'],
  [{ SANDBOX_TLS_KEY: EXISTING_FILE }, 'SANDBOX_TLS_CERT and SANDBOX_TLS_KEY must be set together.'],
  [{ PORT: '8446' }, 'PORT must differ from every SANDBOX_PORT.'],
  [{ CAPTCHA: 'maybe', PORT: 'none' }, 'PORT must be a port number from 1 to 65535.'],
])('the combination %j is refused with one sentence', ([environment, sentence]) => {
  expect(refusalOf(() => loadConfig('demo', environment))).toBe(sentence);
});

describe('serve', () => {
  const HTTPS = 'https://portal.example';
  const refusalToServe = (environment: Environment): string | undefined =>
    refusalOf(() => assertReadyToServe(loadConfig('serve', { SMTP_URL: 'smtp://127.0.0.1', ...environment })));

  test.for<Environment>([
    {},
    { PUBLIC_URL: 'http://localhost:3000' },
    { HOST: '::1' },
    { HOST: '0.0.0.0' },
    { PUBLIC_URL: HTTPS },
    { PUBLIC_URL: HTTPS, HOST: '0.0.0.0', TRUST_PROXY: 'loopback' },
  ])('starts with %j', (environment) => {
    expect(refusalToServe(environment)).toBeUndefined();
  });

  test.for<[Environment, RegExp]>([
    [{ SMTP_URL: '' }, /^SMTP_URL is required for "serve", because only the demo has a built-in inbox\.$/],
    [{ PUBLIC_URL: 'http://portal.example' }, /^PUBLIC_URL must be an https address or a loopback address/],
    [{ HOST: '192.0.2.1' }, /^PUBLIC_URL must be an https address or a loopback address/],
    [{ PUBLIC_URL: HTTPS, HOST: '0.0.0.0' }, /^TRUST_PROXY is required when HOST is not loopback/],
  ])('refuses %j', ([environment, sentence]) => {
    expect(refusalToServe(environment)).toMatch(sentence);
  });
});

test.for([
  ['localhost', true],
  ['127.0.0.1', true],
  ['127.255.255.254', true],
  ['::1', true],
  ['[::1]', true],
  ['0.0.0.0', false],
  ['::', false],
  ['192.0.2.1', false],
  ['localhost.example', false],
  ['127.0.0.1.example', false],
] as const)('isLoopback(%j) is %s', ([host, expected]) => {
  expect(isLoopback(host)).toBe(expected);
});
