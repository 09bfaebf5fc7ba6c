import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENT_LOGIN_ID } from '../../../domain/operations.ts';
import { type CurlTarget, PEM_FILES } from '../../../domain/soap/sample-request.ts';
import type { Config } from '../../platform/settings/config.ts';
import type { DemoSecrets } from './sample-data.ts';

export interface DemoFile extends Omit<DemoSecrets, 'sandbox'> {
  portalUrl: string;
  sandbox: CurlTarget & {
    clientLoginId: string;
    userId: string;
    password: string;
    p12File: string;
    p12Passphrase: string;
  };
}

/** The files are written at every start, because the addresses and the trust anchor depend on the settings. */
export function writeDemoFiles(
  { dataDir, publicUrl, sandboxUrl }: Config,
  secrets: DemoSecrets,
  caPem: string,
): DemoFile {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  function write(name: string, content: string | Buffer): string {
    const path = join(dataDir, name);
    writeFileSync(path, content, { mode: 0o600 });
    chmodSync(path, 0o600);
    return path;
  }
  const { userId, password, bundle } = secrets.sandbox;
  const file: DemoFile = {
    portalUrl: publicUrl,
    ...secrets,
    sandbox: {
      url: sandboxUrl,
      clientLoginId: CLIENT_LOGIN_ID,
      userId,
      password,
      caFile: write(PEM_FILES.caFile, caPem),
      certFile: write(PEM_FILES.certFile, bundle.certificatePem),
      keyFile: write(PEM_FILES.keyFile, bundle.keyPem),
      p12File: write('client.p12', Buffer.from(bundle.p12, 'base64')),
      p12Passphrase: bundle.passphrase,
    },
  };
  write('demo.json', `${JSON.stringify(file, null, 2)}\n`);
  return file;
}
