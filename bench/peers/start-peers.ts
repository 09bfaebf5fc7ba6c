import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/clean-up.ts';
import { startServer } from './start-server.ts';
import { startWireMocks, type WireMocks } from './wiremock.ts';

/** What the peers copy from the product: its WSDL, one of its answers, and the settings of one of its clients. */
interface ProductSample {
  wsdl: string;
  answer: string;
  client: { ca: string };
}

/** Starts the servers to compare with, and returns their URLs. Each needs a client certificate. WireMock needs Java. */
export async function startPeers(sample: ProductSample): Promise<{ bare: string; soap: string; wireMock?: WireMocks }> {
  const { wsdl, answer, client } = sample;
  const folder = scratchFolder();
  function tool(line: string): void {
    const [command, ...args] = line.split(' ');
    execFileSync(command, args, { cwd: folder, stdio: 'pipe' });
  }
  for (const [name, text] of Object.entries({ 'service.wsdl': wsdl, 'answer.xml': answer, 'ca.pem': client.ca }))
    writeFileSync(join(folder, name), text);
  tool(
    'openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -days 1',
  );
  const startNode = (kind: string): Promise<string> =>
    startServer(process.execPath, (port) => [
      ...process.execArgv,
      join(import.meta.dirname, 'node-peer.ts'),
      kind,
      port,
      folder,
    ]);
  const hasJava = spawnSync('java', ['-version']).status === 0;
  return {
    bare: await startNode('bare'),
    soap: await startNode('soap'),
    wireMock: hasJava ? await startWireMocks(folder, sample, tool) : undefined,
  };
}
