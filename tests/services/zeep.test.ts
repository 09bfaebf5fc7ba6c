import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/cli.ts';
import { releasedWsdl } from '../support/released-wsdl.ts';
import { pathOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const SERVICES = ['SinglePack', 'Bulk', 'MixedBulk', 'Support', 'MasterData', 'Pki'];
/** Debian's python3-zeep is installed for this interpreter. */
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';

const SOURCES = {
  served: async (version) => SERVICES.map((service) => `${portal.demo.sandbox.url}${pathOf(service, version)}?wsdl`),
  async archived(version) {
    const folder = tempFolder(portal.env.DATA_DIR);
    for (const [name, bytes] of Object.entries(unzipSync(await portal.guest.get(`/sandbox/wsdl/${version}`))))
      writeFileSync(join(folder, name), bytes);
    return SERVICES.map((service) => join(folder, `${service}Services.wsdl`));
  },
  async released(version) {
    const file = join(tempFolder(portal.env.DATA_DIR), 'SinglePack.wsdl');
    writeFileSync(file, releasedWsdl(portal.demo.sandbox.url));
    return (await SOURCES.served(version)).with(0, file);
  },
};

test.each([
  ['served', 'v5'],
  ['served', 'v4'],
  ['archived', 'v5'],
  ['released', 'v5'],
])('zeep calls each service from the %s WSDL of %s', async (source, version) => {
  const [pack] = (await (await portal.signIn(portal.demo.supplier)).createSet()).of('ACTIVE_SPECIAL_CHARACTERS');
  const wsdl = await SOURCES[source](version);
  const run = promisify(execFile)(PYTHON, [join(import.meta.dirname, 'zeep_client.py')]);
  run.child.stdin.end(JSON.stringify({ sandbox: portal.demo.sandbox, pack, wsdl }));
  expect(JSON.parse((await run).stdout)).toEqual({
    ping: 'hello',
    dispensed: ['SUPPLIED'],
    undone: 'ACTIVE',
    verified: pack.serialNumber,
    terms: true,
    products: [pack.productCode],
    renewal: 'NMVS_FE_PKI_07',
  });
});
