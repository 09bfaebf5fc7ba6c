import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { OPERATIONS, SERVICE_NAMES, servicePath } from '../../src/domain/operations.ts';
import { tempFolder } from '../support/cli.ts';
import { runIn } from '../support/run-examples.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const FILES = SERVICE_NAMES.map((service) => `${service}Services.wsdl`);
const OPERATION_NAMES = OPERATIONS.filter(({ service }) => service).map(({ name }) => name);
const IMPORT_EACH = join(import.meta.dirname, 'ImportEach.java');
/** The optimising compiler costs a short run more time than it saves. */
const QUICK_JVM = '-XX:TieredStopAtLevel=1';

const SOURCES = {
  async served(folder, version) {
    const { url, caFile } = portal.demo.sandbox;
    const downloads = SERVICE_NAMES.flatMap((service, index) => [
      '-o',
      FILES[index],
      `${url}${servicePath(service, version)}?wsdl`,
    ]);
    await runIn(folder, 'curl', '-fsS', '--cacert', caFile, ...downloads);
  },
  async archived(folder, version) {
    for (const [name, bytes] of Object.entries(unzipSync(await portal.guest.get(`/sandbox/wsdl/${version}`))))
      writeFileSync(join(folder, name), bytes);
  },
};

/** Each returns a text that names the operations of the clients that it has made. */
const TOOLS = {
  async wsimport(folder, version) {
    await runIn(folder, 'java', QUICK_JVM, '-cp', '/usr/share/java/jaxws-tools.jar', IMPORT_EACH, ...FILES);
    const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.java'));
    await runIn(folder, 'javac', `-J${QUICK_JVM}`, '-cp', '/usr/share/java/jaxws-rt.jar', ...sources);
    return runIn(folder, 'bash', '-c', `cat eu/nmvs/services/${version}/I*.java`);
  },
  async 'Mono’s wsdl'(folder) {
    // Each client has its own copy of the types, and so it needs its own namespace.
    for (const [index, service] of SERVICE_NAMES.entries())
      await runIn(folder, 'wsdl', '-protocol:Soap12', `-namespace:${service}`, `-out:${service}.cs`, FILES[index]);
    await runIn(folder, 'mcs', '-target:library', '-r:System.Web.Services', '-recurse:*.cs');
    return runIn(folder, 'bash', '-c', "grep -h 'this.Invoke(' *.cs");
  },
  'PHP’s SoapClient': (folder) =>
    runIn(folder, 'php', '-r', 'foreach (glob("*.wsdl") as $file) print_r((new SoapClient($file))->__getFunctions());'),
};

describe.each([
  ['served', 'v5'],
  ['served', 'v4'],
  ['archived', 'v5'],
  ['archived', 'v4'],
])('the %s WSDL files of %s', (source, version) => {
  test.each(Object.keys(TOOLS))('%s makes a client with every operation', async (tool) => {
    const folder = tempFolder(portal.env.DATA_DIR);
    await SOURCES[source](folder, version);
    const clients = await TOOLS[tool](folder, version);
    expect(OPERATION_NAMES.filter((name) => !clients.includes(name))).toEqual([]);
  });
});

test('only the schema of v5 lists the codes that v5 adds', async () => {
  for (const version of ['v4', 'v5']) {
    const types = Buffer.from(unzipSync(await portal.guest.get(`/sandbox/wsdl/${version}`))['types.xsd']).toString();
    expect(types).toContain('"NMVS_TI_TO_01"');
    expect(types.includes('"NMVS_NC_PCK_31"'), version).toBe(version === 'v5');
  }
});
