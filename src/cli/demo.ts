import { join } from 'node:path';
import { operationOf } from '../domain/operations.ts';
import { curlCommand, samplePing } from '../domain/soap/sample-request.ts';
import { isLoopback, loadConfig } from '../server/platform/config.ts';
import { readEnvironment } from '../server/platform/environment.ts';
import { runApp } from './run-app.ts';

export async function demo(): Promise<void> {
  const config = loadConfig('demo', readEnvironment());
  const { demo: samples } = (await runApp(config)).app;
  if (!samples) return;
  const url = config.publicUrl;
  // No password is printed: a terminal's output often ends up in a log.
  console.log(`
NMVS Supplier Portal is running as a demo.

  Portal    ${url}
  Console   ${url}/console
  Inbox     ${url}/demo
  Sandbox   ${config.sandboxUrl}

Sample sign-ins. The inbox page signs you in to each with one click;
their passwords are there, and in ${join(config.dataDir, 'demo.json')}.

  Supplier        ${samples.supplier.email}
  Reviewer        ${samples.reviewer.email}
  Administrator   ${samples.admin.email}

Ping the sandbox:

  ${curlCommand(samples.sandbox, 'SinglePack', samplePing(operationOf('PingSinglePack')))}
`);
  if (!isLoopback(config.host)) {
    console.warn(
      `Warning: HOST is ${config.host}, not loopback, so other machines can reach this demo. Use "nmvs-portal serve" for real operation.`,
    );
  }
}
