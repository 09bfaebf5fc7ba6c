import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { eventually } from '../../tests/support/portal-client.ts';
import { freePort } from '../../tests/support/ports.ts';
import { pathOf } from '../../tests/support/soap-client.ts';
import { atEnd, scratchFolder } from '../support/clean-up.ts';

const STORE_PASSWORD = 'benchmark';
const WIREMOCK = join(import.meta.dirname, '../node_modules/wiremock/build');

/** What the peers copy from the product: its WSDL, one of its answers, and the authority of its client certificates. */
interface ProductSample {
  wsdl: string;
  answer: string;
  ca: string;
}

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy() && true)).on('error', () =>
      resolve(false),
    );
  });
}

async function startServer(command: string, argsFor: (port: string) => string[]): Promise<string> {
  const port = await freePort();
  const child = spawn(command, argsFor(String(port)), { stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(child, 'exit');
  atEnd(() => child.kill() && ended);
  await eventually(() => accepts(port), `${command} to listen`);
  return `https://127.0.0.1:${port}`;
}

function startWireMock(folder: string, answer: string, tool: (line: string) => void): Promise<string> {
  tool(`openssl pkcs12 -export -inkey key.pem -in cert.pem -out key.p12 -passout pass:${STORE_PASSWORD}`);
  tool(`keytool -importcert -noprompt -file ca.pem -keystore trust.p12 -storetype PKCS12 -storepass ${STORE_PASSWORD}`);
  const stub = {
    request: { method: 'POST', url: pathOf('SinglePack') },
    response: { status: 200, headers: { 'content-type': 'application/soap+xml; charset=utf-8' }, body: answer },
  };
  mkdirSync(join(folder, 'mappings'));
  writeFileSync(join(folder, 'mappings/g120.json'), JSON.stringify(stub));
  return startServer('java', (port) => [
    ...['-jar', join(WIREMOCK, readdirSync(WIREMOCK)[0]), '--root-dir', folder],
    ...['--bind-address', '127.0.0.1', '--disable-http', '--https-port', port, '--https-require-client-cert'],
    ...['--https-keystore', join(folder, 'key.p12'), '--keystore-type', 'PKCS12'],
    ...['--https-truststore', join(folder, 'trust.p12'), '--truststore-type', 'PKCS12'],
    ...['keystore', 'key-manager', 'truststore'].flatMap((store) => [`--${store}-password`, STORE_PASSWORD]),
    ...['--no-request-journal', '--disable-request-logging', '--disable-response-templating', '--disable-gzip'],
    ...['--disable-connection-reuse', 'false', '--use-chunked-encoding', 'never'],
  ]);
}

/** Starts the servers to compare with, and returns their URLs. Each needs a client certificate. WireMock needs Java. */
export async function startPeers({
  wsdl,
  answer,
  ca,
}: ProductSample): Promise<{ bare: string; soap: string; wireMock?: string }> {
  const folder = scratchFolder();
  function tool(line: string): void {
    const [command, ...args] = line.split(' ');
    execFileSync(command, args, { cwd: folder, stdio: 'pipe' });
  }
  for (const [name, text] of Object.entries({ 'service.wsdl': wsdl, 'answer.xml': answer, 'ca.pem': ca }))
    writeFileSync(join(folder, name), text);
  tool('openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost -days 1');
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
    wireMock: hasJava ? await startWireMock(folder, answer, tool) : undefined,
  };
}
