import { Agent } from 'node:https';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { ClientSSLSecurity, createClientAsync } from 'soap';
import { beforeAll, expect, test } from 'vitest';
import { readRequest } from '../../src/server/sandbox/soap/read-request.ts';
import { publishedSchema } from '../support/published-schema.ts';
import { envelope, newTrxId, pathOf, serviceOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const SINGLE = 'G110 G112 G120 G121 G122 G123 G130 G140 G141 G150 G151 G160 G161 G170 G171 G180 G182'.split(' ');
const BULK = 'G115 G125 G127 G135 G145 G147 G155 G157 G165 G167 G175 G177 G185'.split(' ');
const ITEMS = [...SINGLE, ...'G132 G142 G143 G152 G153 G172 G173'.split(' ')];
let soap;
let set;

beforeAll(async () => {
  const supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ packCount: 60 });
});

test.each(['v4', 'v5'])('every kind of request and answer fits the published XSD of %s', async (version) => {
  const schemaError = await publishedSchema(portal, version);
  async function exchange(code, subject, options) {
    const request = soap.xml(code, subject, { version, subUserId: 'till 1', ...options });
    const answer = await soap.post(pathOf(serviceOf(code), version), request);
    expect([code, answer.status, schemaError(request), schemaError(answer.xml)]).toEqual([
      code,
      200,
      undefined,
      undefined,
    ]);
    return answer;
  }
  async function exchangeBulk(code, packs, resultCode) {
    const { trxId } = await exchange(code, packs);
    await soap.result(resultCode, trxId, { version });
    expect((await exchange(resultCode, trxId)).packs).toHaveLength(packs.length);
  }
  const kinds = ['ACTIVE_SPECIAL_CHARACTERS', 'INTERMARKET', 'UNKNOWN_BATCH', 'EXPIRED'].map(
    (scenario) => set.of(scenario)[0],
  );
  for (const code of SINGLE)
    await Promise.all(kinds.map((pack) => exchange(code, pack, /[13]$/.test(code) && { ref: newTrxId() })));
  await Promise.all(BULK.map((code) => exchangeBulk(code, [set.active.pop(), ...kinds], 'G188')));
  await exchangeBulk(
    'G195',
    ITEMS.flatMap((operation) => kinds.map((pack) => ({ ...pack, operation }))),
    'G196',
  );
  for (const [code, subject] of [
    ['G188', newTrxId()],
    ['G196', newTrxId()],
    ['G445', ['Not-the-old-1', 'Not-the-new-1']],
    ['G482'],
    ['G483', 1],
  ])
    await exchange(code, subject);
  await exchange('G110', kinds[0], { userId: 'NOBODY' });
  for (const service of ['SinglePack', 'Bulk', 'MixedBulk', 'Support'])
    expect(schemaError((await soap.ping(service, version)).xml)).toBeUndefined();
  portal.advance(50 * 86_400_000);
  expect((await exchange('G110', kinds[0])).notifications).toEqual(['AU_02']);
  expect(schemaError(soap.xml('G110', { ...kinds[0], expiryDate: '291301' }, { version }))).toMatch(/^invalid/);
});

test('the product’s reader and libxml2 agree on which requests are valid', async () => {
  const schemaError = await publishedSchema(portal, 'v5');
  const [pack] = set.active;
  const fixed = {
    ...pack,
    productCode: '09521234543213',
    batchId: 'Lot7Ay',
    expiryDate: '291100',
    serialNumber: '00Yk7Z-O4',
  };
  const options = { userId: 'SWS1234', password: 'A-password-1', subUserId: 'till', clientTrxId: 'abcdefgh' };
  const items = ['G110', 'G121', 'G122', 'G153'].map((operation) => ({
    ...fixed,
    operation,
    clientTrxId: 'item-0001',
  }));
  const requests = [
    ...[
      ['G110', fixed],
      ['G112', fixed],
      ['G115', [fixed, fixed]],
      ['G195', items],
      ['G188', 'ticket-01'],
      ['G445', ['Old-pass-1', 'New-pass-1']],
      ['G482'],
      ['G483', 2],
    ].map(([code, subject]) => [serviceOf(code), soap.xml(code, subject, options)]),
    ['SinglePack', soap.xml('G121', fixed, { ...options, ref: 'abcdefgh' })],
    ['Support', envelope('SupportPingRequest', '<t:Input>hello</t:Input>')],
  ];
  const value = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'aZ09-_ .\t\né😀/#+'), maxLength: 36, size: 'max' }),
    fc.stringMatching(/^ ?\d{6} ?$/),
    fc.constantFrom(
      '',
      'GTIN',
      'PPN',
      ' GTIN',
      'G120',
      'G123',
      'G115',
      '+07',
      '0',
      '-1',
      '😀😀😀',
      '&amp;',
      '&',
      '&#0;',
      '&#x41;',
      '<!--c-->eng',
      'x'.repeat(256),
    ),
  );
  const replaceOne = (pattern, write) => (xml, where, text) => {
    const matches = [...xml.matchAll(pattern)];
    const match = matches[where % matches.length];
    return match ? xml.slice(0, match.index) + write(match, text) + xml.slice(match.index + match[0].length) : xml;
  };
  const leaf = /<t:(\w+)[^>]*>[^<]*<\/t:\1>|<t:\w+[^>]*\/>/g;
  const edits = [
    replaceOne(/(<t:\w+[^>/]*>)[^<]+/g, (match, text) => match[1] + text),
    replaceOne(/(<t:\w+[^>/]*>)[^<]+/g, (match, text) => match[1] + text),
    replaceOne(/( t:\w+=")[^"]*/g, (match, text) => match[1] + text),
    replaceOne(leaf, () => ''),
    replaceOne(leaf, ([element]) => element + element),
    replaceOne(leaf, ([element]) => element.replace(/(<\/?)t:/g, '$1m:')),
    replaceOne(/(<t:(\w+)>[^<]*<\/t:\2>)(<t:(\w+)>[^<]*<\/t:\4>)/g, (match) => match[3] + match[1]),
    replaceOne(/<t:(Batch|Auth|Product|Transaction|TrxItem|Body)>.*?<\/t:\1>/g, () => ''),
    replaceOne(/ t:(\w+="[^"]*")/g, (match) => ` ${match[1]}`),
    replaceOne(/ t:\w+="[^"]*"/g, () => ''),
    replaceOne(/<t:\w+(?=[ >])/g, ([start]) => `${start} t:extra="1"`),
    replaceOne(/<\/t:\w+>/g, ([end], text) => end + text),
    replaceOne(/<\/t:\w+>/g, ([end]) => `${end}\n  `),
    replaceOne(/<\/t:ProductCode>/g, ([end], text) => `${end}<t:NHRN>${text}</t:NHRN>`),
    replaceOne(
      /<(t:\w+)([^>]*)\/>/g,
      (match, text) => `<${match[1]}${match[2]}>${text.slice(0, 1).trim() && ' '}</${match[1]}>`,
    ),
    replaceOne(/<\/t:\w+>/g, () => ''),
  ];
  const counts = { valid: 0, invalid: 0, malformed: 0 };
  const randomEdits = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(200), value), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...requests), randomEdits, async ([service, request], changes) => {
      const xml = changes.reduce((text, [edit, where, replacement]) => edit(text, where, replacement), request);
      const verdict = schemaError(xml)?.split(':')[0] ?? 'valid';
      const { fault } = await readRequest([xml], { service, version: 'v5' });
      counts[verdict] += 1;
      expect({ NMVS_TE_XM_01: 'malformed', NMVS_TE_XM_02: 'invalid' }[fault?.returnCode] ?? 'valid', xml).toBe(verdict);
    }),
    { seed: 2019, numRuns: 5000 },
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(250);
});

test('the product’s reader and libxml2 agree on every xsi attribute of every element', async () => {
  const schemaError = await publishedSchema(portal, 'v5');
  const { 'types.xsd': types } = unzipSync(await portal.guest.get('/sandbox/wsdl/v5'));
  const typeNames = [...strFromU8(types).matchAll(/Type name="(\w+)"/g)].map(([, name]) => name);
  const prefixes = 'xmlns:i="http://www.w3.org/2001/XMLSchema-instance" xmlns:xs="http://www.w3.org/2001/XMLSchema"';
  const request = soap.xml('G121', set.active[0], { ref: newTrxId() }).replace('<s:Envelope', `$& ${prefixes}`);
  const attributes = [
    ...typeNames.map((name) => `i:type="t:${name}"`),
    ...['xs:string', 'xs:anyType', 'nope:Nonsense', '', 'm:UserIdType', 'UserIdType', 't:a:b'].map(
      (name) => `i:type="${name}"`,
    ),
    'xmlns="urn:types.nmvs.eu:v5.0" i:type="UserIdType"',
    'xmlns:q="urn:types.nmvs.eu:v5.0" i:type="q:UserIdType"',
    ...['nil="true"', 'nil="false"', 'foo="1"', 'schemaLocation="a b"', 'noNamespaceSchemaLocation="a"'].map(
      (text) => `i:${text}`,
    ),
  ];
  const starts = [...request.matchAll(/<[mt]:\w+/g)].map(({ 0: start, index }) => index + start.length);
  let rightTypes = 0;
  for (const at of starts) {
    for (const attribute of attributes) {
      const xml = `${request.slice(0, at)} ${attribute}${request.slice(at)}`;
      const { fault } = await readRequest([xml], { service: 'SinglePack', version: 'v5' });
      expect(fault?.returnCode, xml).toBe(schemaError(xml) && 'NMVS_TE_XM_02');
      if (!fault && attribute.startsWith('i:type')) rightTypes += 1;
    }
  }
  // The type of the root element has no name.
  expect(rightTypes).toBe(starts.length - 1);
});

test.each([
  ['v4', 95],
  ['v5', 98],
])('the schema of %s lists its %i codes, and every notification and reason', async (version, codes) => {
  const types = strFromU8(unzipSync(await portal.guest.get(`/sandbox/wsdl/${version}`))['types.xsd']);
  const valuesOf = (name) =>
    types.match(new RegExp(`name="${name}Type">.*?</xs:simpleType>`, 's'))[0].match(/value="\w+"/g);
  expect(['Code', 'NotificationCode', 'Reason'].map((name) => valuesOf(name).length)).toEqual([codes, 5, 12]);
  expect(types.includes('NMVS_FE_LOT_17')).toBe(version === 'v5');
});

test.each(['v4', 'v5'])(
  'a client that the soap package generates from the served WSDL calls each service of %s',
  async (version) => {
    const { url, cert, key, ca, userId, password } = soap.settings;
    async function clientFor(service) {
      const client = await createClientAsync(`${url}${pathOf(service, version)}?wsdl`, {
        forceSoap12Headers: true,
        wsdl_options: { httpsAgent: new Agent({ ca }), proxy: false },
      });
      client.setSecurity(new ClientSSLSecurity(Buffer.from(key), Buffer.from(cert), Buffer.from(ca), { proxy: false }));
      return async (operation, request) => (await client[`${operation}Async`](request))[0];
    }
    // The package does not qualify attributes by itself.
    const attributes = (values) => ({
      attributes: {
        'xmlns:q': `urn:types.nmvs.eu:${version}.0`,
        ...Object.fromEntries(Object.entries(values).map(([name, text]) => [`q:${name}`, text])),
      },
    });
    const Transaction = { ClientTrxId: newTrxId(), Language: 'eng' };
    const Header = {
      Auth: { ClientLoginId: 'SWS', UserId: userId, Password: password },
      UserSoftware: attributes({ name: 'Generated', supplier: 'Sample', version: '1' }),
      Transaction,
    };
    const pack = set.active.pop();
    const Product = {
      ProductCode: { ...attributes({ scheme: 'GTIN' }), $value: pack.productCode },
      Batch: { Id: pack.batchId, ExpDate: pack.expiryDate },
    };
    const Pack = attributes({ sn: pack.serialNumber });
    const [single, bulk, mixed, support] = await Promise.all(
      ['SinglePack', 'Bulk', 'MixedBulk', 'Support'].map(clientFor),
    );
    const ticket = (answer) => ({ Header, Body: { RefNMVSTrxId: answer.Header.Transaction.NMVSTrxId } });

    expect(await single('PingSinglePack', { Input: 'hello' })).toEqual({ Output: 'hello' });
    expect((await single('G120Dispense', { Header, Body: { Product, Pack } })).Body.Pack.Reason).toEqual(['SUPPLIED']);
    const undone = ticket(await bulk('G127BulkUndoDispense', { Header, Body: { Product, Packs: { Pack: [Pack] } } }));
    await expect
      .poll(async () => (await bulk('G188RequestBulkPackResult', undone)).Body.Packs?.Pack[0].attributes['ns1:state'])
      .toBe('ACTIVE');
    const destroyed = ticket(
      await mixed('G195SubmitBulkTransaction', {
        Header,
        Body: { TrxList: { TrxItem: [{ Item: { ...attributes({ reqType: 'G130' }), Product, Pack, Transaction } }] } },
      }),
    );
    await expect
      .poll(
        async () => (await mixed('G196RequestBulkTransactionResult', destroyed)).Body.TrxList?.TrxItem[0].Pack.Reason,
      )
      .toEqual(['DESTROYED']);
    expect(
      String((await support('G482LoadTermsAndConditions', { Header })).Body.TermsAndConditions.AcceptedByUser),
    ).toBe('true');
  },
);
