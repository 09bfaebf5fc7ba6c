import { existsSync } from 'node:fs';
import { BlockList, isIP } from 'node:net';
import { resolve } from 'node:path';
import { z } from 'zod';
import { StartupError } from '../startup-error.ts';
import type { Environment } from './environment.ts';

export type Mode = 'demo' | 'serve';

export interface Config {
  mode: Mode;
  host: string;
  port: number;
  sandboxPorts: number[];
  dataDir: string;
  databaseUrl: string | undefined;
  secretKey: string | undefined;
  newSecretKey: string | undefined;
  metrics: { host: string; port: number } | undefined;
  publicUrl: string;
  sandboxUrl: string;
  trustProxy: string[];
  trustProxyIsSet: boolean;
  sandboxTls: { certFile: string; keyFile: string } | undefined;
  smtpUrl: string | undefined;
  mailFrom: string;
  clamdUrl: string | undefined;
  documentServiceUrl: string | undefined;
  sentryDsn: string | undefined;
  captcha: boolean;
  rateLimits: boolean;
  logLevel: string;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, '');
  return address === 'localhost' || LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

const port = z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(1).max(65535));
const host = z.union([z.ipv4(), z.ipv6(), z.hostname()]).default('127.0.0.1').describe('an IP address or a host name');
const secretKey = z.string().min(32).optional().describe('at least 32 characters long');
const list = z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean));
const toggle = z.stringbool({ truthy: ['on'], falsy: ['off'] }).default(true);
const url = (protocol: RegExp): z.ZodURL => z.url({ protocol });
const origin = (protocol: RegExp): z.ZodType<string, string> =>
  url(protocol)
    .transform((text) => new URL(text))
    .refine((address) => address.href === `${address.origin}/`)
    .transform((address) => address.origin);
const proxy = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['loopback', 'linklocal', 'uniquelocal'])]);
const pemFile = z
  .string()
  .refine(existsSync)
  .transform((path) => resolve(path));

/** Each description finishes the sentence "NAME must be …". Errors never show a value, as it may be a password. */
const SETTINGS = z.object({
  HOST: host,
  PORT: port.default(3000).describe('a port number from 1 to 65535'),
  SANDBOX_PORT: list
    .pipe(z.array(port).min(1))
    .default([8443, 8444, 8445, 8446, 8447, 8448, 8458])
    .describe('one or more port numbers from 1 to 65535, separated by commas'),
  DATA_DIR: z.string().default('./data').describe('a folder'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//)
    .optional()
    .describe('a URL such as postgres://user:password@host/database'),
  SECRET_KEY: secretKey,
  NEW_SECRET_KEY: secretKey,
  METRICS_HOST: host,
  METRICS_PORT: port.optional().describe('a port number from 1 to 65535'),
  PUBLIC_URL: origin(/^https?$/)
    .optional()
    .describe('an http or https address without a path, such as https://portal.example.org'),
  SANDBOX_URL: origin(/^https$/)
    .optional()
    .describe('an https address without a path, such as https://sandbox.example.org:8443'),
  TRUST_PROXY: list.pipe(z.array(proxy)).optional().describe('IP addresses or CIDR ranges, separated by commas'),
  SANDBOX_TLS_CERT: pemFile.optional().describe('the path of a PEM file that exists'),
  SANDBOX_TLS_KEY: pemFile.optional().describe('the path of a PEM file that exists'),
  SMTP_URL: url(/^smtps?$/)
    .optional()
    .describe('a URL such as smtps://user:password@mail.example.org'),
  MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]*[^\s@]@[^\s@]+$/)
    .optional()
    .describe('an e-mail address, with or without a name'),
  CLAMD_URL: url(/^tcp$/).optional().describe('an address such as tcp://127.0.0.1:3310'),
  DOCUMENT_SERVICE_URL: url(/^https?$/)
    .optional()
    .describe('an http or https URL'),
  SENTRY_DSN: url(/^https?$/)
    .regex(/\/\/\w+@.+\/\d+$/)
    .optional()
    .describe('a DSN such as https://key@sentry.example.org/1'),
  CAPTCHA: toggle.describe('on or off'),
  RATE_LIMITS: toggle.describe('on or off'),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error']).optional().describe('debug, info, warn or error'),
});

function parseSettings(environment: Environment): z.output<typeof SETTINGS> {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = SETTINGS.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const name = result.error.issues[0]?.path[0] as keyof typeof SETTINGS.shape;
  throw new StartupError(`${name} must be ${SETTINGS.shape[name].description}.`);
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return isIP(host) === 6 ? `[${host}]` : host;
}

export function loadConfig(mode: Mode, environment: Environment): Config {
  const settings = parseSettings(environment);
  const { SANDBOX_TLS_CERT: certFile, SANDBOX_TLS_KEY: keyFile } = settings;
  if (settings.DATABASE_URL && !settings.SECRET_KEY)
    throw new StartupError('SECRET_KEY is required with DATABASE_URL.');
  if (!certFile !== !keyFile) throw new StartupError('SANDBOX_TLS_CERT and SANDBOX_TLS_KEY must be set together.');
  if (settings.SANDBOX_PORT.includes(settings.PORT))
    throw new StartupError('PORT must differ from every SANDBOX_PORT.');
  const publicUrl = settings.PUBLIC_URL ?? `http://${hostInUrl(settings.HOST)}:${settings.PORT}`;
  const { hostname } = new URL(publicUrl);
  return {
    mode,
    host: settings.HOST,
    port: settings.PORT,
    sandboxPorts: [...new Set(settings.SANDBOX_PORT)],
    dataDir: resolve(settings.DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    secretKey: settings.SECRET_KEY,
    newSecretKey: settings.NEW_SECRET_KEY,
    metrics: settings.METRICS_PORT ? { host: settings.METRICS_HOST, port: settings.METRICS_PORT } : undefined,
    publicUrl,
    sandboxUrl: settings.SANDBOX_URL ?? `https://${hostname}:${settings.SANDBOX_PORT[0]}`,
    trustProxy: settings.TRUST_PROXY ?? (mode === 'serve' ? ['loopback'] : []),
    trustProxyIsSet: settings.TRUST_PROXY !== undefined,
    sandboxTls: certFile && keyFile ? { certFile, keyFile } : undefined,
    smtpUrl: settings.SMTP_URL,
    mailFrom: settings.MAIL_FROM ?? `NMVS Supplier Portal <no-reply@${isLoopback(hostname) ? 'localhost' : hostname}>`,
    clamdUrl: settings.CLAMD_URL,
    documentServiceUrl: settings.DOCUMENT_SERVICE_URL,
    sentryDsn: settings.SENTRY_DSN,
    captcha: settings.CAPTCHA,
    rateLimits: settings.RATE_LIMITS,
    logLevel: settings.LOG_LEVEL ?? (mode === 'demo' ? 'warn' : 'info'),
  };
}

export function assertReadyToServe({ smtpUrl, publicUrl, host, trustProxyIsSet }: Config): void {
  if (!smtpUrl) throw new StartupError('SMTP_URL is required for "serve", because only the demo has a built-in inbox.');
  const { protocol, hostname } = new URL(publicUrl);
  if (protocol !== 'https:' && !isLoopback(hostname)) {
    throw new StartupError('PUBLIC_URL must be an https address or a loopback address for "serve".');
  }
  // The portal itself has no TLS, so https means that there is a proxy. With this HOST, it may be on another machine.
  if (protocol === 'https:' && !isLoopback(host) && !trustProxyIsSet) {
    throw new StartupError(
      'TRUST_PROXY is required when HOST is not loopback: set it to the address of your proxy (or to loopback if the proxy is on this machine), or all users will share one rate limit for sign-ins.',
    );
  }
}
