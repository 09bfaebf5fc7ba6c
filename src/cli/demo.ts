import { join } from 'node:path';
import { operationOf } from '../domain/operations.ts';
import { curlCommand, PASSPHRASE_PLACEHOLDER } from '../domain/soap/curl-command.ts';
import { samplePing } from '../domain/soap/sample-request.ts';
import { assertNotUsedByServe } from '../server/features/demo/serve-marker.ts';
import { isLoopback, loadConfig } from '../server/platform/settings/config.ts';
import { readEnvironment } from '../server/platform/settings/environment.ts';
import { StartupError } from '../server/platform/startup-error.ts';
import { runApp } from './run-app.ts';

export async function demo(): Promise<void> {
  const config = loadConfig('demo', readEnvironment());
  const { app, platform, stop } = await runApp(config);
  const samples = app.demo;
  if (!samples) return;
  // On PostgreSQL, `serve` can start while this demo runs.
  // The demo then stops, so that its inbox receives no real mail.
  platform.live.subscribe('everyone', () =>
    assertNotUsedByServe(platform).catch((error) => {
      if (!(error instanceof StartupError)) return;
      console.error(error.message);
      process.exitCode = 1;
      return stop();
    }),
  );
  const url = config.publicUrl;
  const shell = process.platform === 'win32' ? 'powershell' : 'sh';
  const howToPing =
    shell === 'sh' ? '' : ` in PowerShell. Replace ${PASSPHRASE_PLACEHOLDER} with p12Passphrase from demo.json`;
  // No account's password is printed, because terminal output is often saved in a log.
  console.log(`
NMVS Supplier Portal is running as a demo.

  Portal    ${url}
  Console   ${url}/console
  Inbox     ${url}/demo
  Sandbox   ${config.sandboxUrl}

Sample accounts. On the inbox page you can sign in to each with one click.
Their passwords are on that page and in ${join(config.dataDir, 'demo.json')}.

  Supplier        ${samples.supplier.email}
  Reviewer        ${samples.reviewer.email}
  Administrator   ${samples.admin.email}

The inbox asks for this key if you use a proxy, or if HOST or PUBLIC_URL is not loopback:

  ${samples.inboxKey}

Ping the sandbox${howToPing}:

  ${curlCommand(shell, samples.sandbox, samplePing(operationOf('PingSinglePack')))}
`);
  if (!isLoopback(config.host)) {
    console.warn(
      `Warning: HOST is ${config.host}, not loopback, so other machines can reach this demo. Use "nmvs-portal serve" for real operation.`,
    );
  }
}
