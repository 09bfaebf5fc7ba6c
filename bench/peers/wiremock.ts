import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf, soapClient } from '../../tests/support/soap-client.ts';
import { startServer } from './start-server.ts';

const STORE_PASSWORD = 'benchmark';
const BUILD = join(import.meta.dirname, '../node_modules/wiremock/build');

export interface WireMocks {
  /** The URL of one that answers at its highest rate. */
  stub: string;
  /** The URL of one as a user would run it. */
  templated: string;
  /** The journal is in memory, and would otherwise fill it. */
  clearJournal(): Promise<void>;
}

const named = (name: string): string => `*[local-name()="${name}"]`;
const fromRequest = (path: string): string => `{{xPath request.body '${path}'}}`;

/** Takes the request's id and pack into the answer, and gives it a new id and time. */
function templateOf(answer: string): string {
  const values = {
    ClientTrxId: fromRequest(`//${named('ClientTrxId')}/text()`),
    NMVSTrxId: `{{randomValue length=32 type='HEXADECIMAL'}}`,
    Timestamp: '{{now}}',
  };
  return answer
    .replace(/(<\w+:(ClientTrxId|NMVSTrxId|Timestamp)>)[^<]+/g, (_, tag, name) => tag + values[name])
    .replace(/sn="\w+"/, `sn="${fromRequest(`//${named('Pack')}/@${named('sn')}`)}"`);
}

function start(folder: string, name: string, mapping: object, options: string[]): Promise<string> {
  mkdirSync(join(folder, name, 'mappings'), { recursive: true });
  writeFileSync(join(folder, name, 'mappings/g120.json'), JSON.stringify(mapping));
  return startServer('java', (port) => [
    ...['-jar', join(BUILD, readdirSync(BUILD)[0]), '--root-dir', join(folder, name)],
    ...['--bind-address', '127.0.0.1', '--disable-http', '--https-port', port, '--https-require-client-cert'],
    ...['--https-keystore', join(folder, 'key.p12'), '--keystore-type', 'PKCS12'],
    ...['--https-truststore', join(folder, 'trust.p12'), '--truststore-type', 'PKCS12'],
    ...['keystore', 'key-manager', 'truststore'].flatMap((store) => [`--${store}-password`, STORE_PASSWORD]),
    ...['--disable-request-logging', '--disable-gzip', '--disable-connection-reuse', 'false'],
    ...['--use-chunked-encoding', 'never', ...options],
  ]);
}

/** `tool` runs a command line in `folder`, which holds the server's key and certificate, and the clients' authority. */
export async function startWireMocks(
  folder: string,
  { answer, client }: { answer: string; client: object },
  tool: (line: string) => void,
): Promise<WireMocks> {
  tool(`openssl pkcs12 -export -inkey key.pem -in cert.pem -out key.p12 -passout pass:${STORE_PASSWORD}`);
  tool(`keytool -importcert -noprompt -file ca.pem -keystore trust.p12 -storetype PKCS12 -storepass ${STORE_PASSWORD}`);
  const request = { method: 'POST', url: pathOf('SinglePack') };
  const response = { status: 200, headers: { 'content-type': 'application/soap+xml; charset=utf-8' }, body: answer };
  const stub = await start(folder, 'stub', { request, response }, [
    '--no-request-journal',
    '--disable-response-templating',
  ]);
  const mapping = {
    request: { ...request, bodyPatterns: [{ matchesXPath: `//${named('G120Request')}` }] },
    response: { ...response, body: templateOf(answer), transformers: ['response-template'] },
  };
  const templated = await start(folder, 'templated', mapping, []);
  const admin = soapClient({ ...client, url: templated, ca: readFileSync(join(folder, 'cert.pem')) });
  async function clearJournal(): Promise<void> {
    assert.equal((await admin.post('/__admin/requests', undefined, { method: 'DELETE' })).status, 200);
  }
  return { stub, templated, clearJournal };
}
