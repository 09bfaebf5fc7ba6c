// npm run fuzz -- soap|restore [SECONDS]. Jazzer.js is fetched for the run; what it finds lands in test-results/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ensureBuilt, root, run } from '../../scripts/ensure.mjs';
import { envelope, serviceOf, soapClient } from '../support/soap-client.ts';

const [target, seconds = '600'] = process.argv.slice(2);
const withChoice = (choice, content) => Buffer.concat([Buffer.of(choice), Buffer.from(content)]);

const HEADER =
  '<s:Header><MessageID xmlns="http://www.w3.org/2005/08/addressing">urn:1</MessageID><t:X s:mustUnderstand="1"/></s:Header>';

const SEEDS = {
  async soap() {
    const { ADDRESSES } = await import('./soap.mjs');
    const { xml } = soapClient({ userId: 'USER1', password: 'Secret_Word_1' });
    const pack = {
      scheme: 'GTIN',
      productCode: '09503000000015',
      batchId: 'B1',
      expiryDate: '301231',
      serialNumber: 'S&1',
    };
    const subjects = {
      G110: pack,
      G122: pack,
      G125: [pack, pack],
      G188: 'ticket',
      G195: [{ ...pack, operation: 'G120' }],
      G445: ['a', 'b'],
      G483: '1',
    };
    return ADDRESSES.flatMap(({ service, version }, choice) => {
      const codes = Object.keys(subjects).filter((code) => serviceOf(code) === service);
      const ping = `<?xml version="1.0" encoding="UTF-16"?>${envelope(`${service}PingRequest`, '<t:Input><![CDATA[é]]><!-- c -->&#65;</t:Input>', version)}`;
      const bodies = [
        ...codes.map((code) => xml(code, subjects[code], { version })),
        Buffer.from(`\ufeff${ping}`, 'utf16le'),
        Buffer.from(ping.replace('UTF-16', 'ISO-8859-1').replace('<s:Body>', `${HEADER}$&`), 'latin1'),
      ];
      return bodies.map((body) => withChoice(choice, body));
    });
  },
  async restore() {
    const { KEY } = await import('./restore.mjs');
    const { encodeBackup } = await import('../../dist/server/platform/backup/format.js');
    const schema = JSON.parse(readFileSync(join(root, 'migrations/meta/_journal.json'))).entries[0].when;
    const records = [
      { kind: 'start', schema, release: '0.1.0', takenAt: '2026-01-01T00:00:00.000Z' },
      { kind: 'rows', table: 'keys', columns: [{ name: 'name', values: ['a', null] }] },
      { kind: 'end', sequences: [{ name: 's', value: '1' }] },
    ];
    return [
      withChoice(0, await buffer(encodeBackup(records, KEY))),
      withChoice(1, '\0\0\0\x01x'),
      withChoice(2, JSON.stringify(records)),
    ];
  },
};

if (!Object.hasOwn(SEEDS, target)) throw new Error('Usage: npm run fuzz -- soap|restore [SECONDS]');
ensureBuilt();
const folder = join(root, 'test-results', `fuzz-${target}`);
mkdirSync(join(folder, 'corpus'), { recursive: true });
for (const [index, seed] of (await SEEDS[target]()).entries())
  writeFileSync(join(folder, 'corpus', `seed-${index}`), seed);
run('npx', [
  ...['--yes', '--package', '@jazzer.js/core@4.0.0', 'jazzer', `tests/fuzz/${target}.mjs`, join(folder, 'corpus')],
  ...['--includes', join(root, 'dist'), '--includes', 'node_modules/saxes', '--excludes', 'none'],
  ...['--timeout', '10000', '--disable_bug_detectors', '.*'],
  ...['--', `-max_total_time=${seconds}`, `-artifact_prefix=${folder}/`],
]);
