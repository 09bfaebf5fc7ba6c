// What a conforming SOAP server refuses, and what it answers to the features of real SOAP tools.
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { XmlDocument } from 'libxml2-wasm';
import { beforeAll, describe, expect, test } from 'vitest';
import { pathOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const PATH = pathOf('SinglePack');
const SOAP_12 = 'http://www.w3.org/2003/05/soap-envelope';
const SOAP_11 = 'http://schemas.xmlsoap.org/soap/envelope/';
const WSA = 'http://www.w3.org/2005/08/addressing';
const WSA_2004 = 'http://schemas.xmlsoap.org/ws/2004/08/addressing';
const PASSWORD = 'Top-Secret9';
let supplier;
let soap;
let set;
let clean;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet();
  clean = soap.xml('G110', set.active[0], { subUserId: 'Müller' });
});

const post = (body, headers, path = PATH) => soap.post(path, body, { headers });
const coded = (coding) => ({ 'content-encoding': coding });
const withHeader = (blocks, xml = clean) => xml.replace('<s:Body>', (body) => `<s:Header>${blocks}</s:Header>${body}`);
const withSecret = () => soap.xml('G110', set.active[0], { password: PASSWORD, subUserId: 'Müller' });

function read(xml, ...paths) {
  const document = XmlDocument.fromString(xml);
  const prefixes = { s: SOAP_12, old: SOAP_11, a: WSA, a4: WSA_2004 };
  const values = paths.map((path) => document.get(path, prefixes)?.content);
  document.dispose();
  return values;
}

test('each refusal names its cause, gets its own diagnosis, and keeps the password out of the log', async () => {
  const xml = withSecret();
  const stored = gzipSync(xml, { level: 0 });
  const xsi = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
  const mtom = `--b\r\nContent-Disposition: attachment; name="root"\r\n\r\n${xml}\r\n--b--`;
  const mustUnderstand = withHeader('<x:Security xmlns:x="urn:x" name="a" s:mustUnderstand="1"/>', xml);
  const refusals = [
    ['CHARACTER_ENCODING', '01', /sequence FC in "SubUserId" is not valid in UTF-8/, Buffer.from(xml, 'latin1')],
    ['CHARACTER_ENCODING', '01', /names UTF-16, but/, xml, { 'content-type': 'text/xml; charset=utf-16' }],
    ['COMPRESSION', '01', /is gzip, but .*unexpected end/, stored.subarray(0, -9), coded('gzip')],
    ['COMPRESSION', '01', /is gzip, but .*header check/, xml, coded('gzip')],
    ['COMPRESSION', '01', /it is empty/, '', coded('gzip')],
    ['COMPRESSION', '01', /other bytes follow/, Buffer.concat([deflateSync(xml), stored]), coded('deflate')],
    ['COMPRESSION', '01', /compressed twice/, gzipSync(stored), coded('gzip')],
    ['COMPRESSION', '01', /header is missing/, stored],
    ['COMPRESSION', '01', /is "br". Allowed: gzip, deflate/, stored, coded('br')],
    ['MTOM', '01', /MTOM/, mtom, { 'content-type': 'Multipart/Related; type="application/xop+xml"; boundary=b' }],
    ['XSI_ATTRIBUTE', '02', /Pack has xsi:type="no:X", whose prefix/, xml.replace('t:sn', `${xsi} xsi:type="no:X" $&`)],
    ['XSI_ATTRIBUTE', '02', /Pack has "xsi:foo"/, xml.replace('t:sn', `${xsi} xsi:foo="1" $&`)],
    ['HEADER_NOT_UNDERSTOOD', '02', /"x:Security" is marked/, mustUnderstand],
  ];
  for (const [, code, detail, body, headers] of refusals) {
    const answer = await post(body, headers);
    expect(answer).toMatchObject({ status: 500, code: `TE_XM_${code}`, detail: expect.stringMatching(detail) });
    expect(answer.detail).not.toContain('&amp;');
  }
  const logged = async () => (await supplier.log({ limit: refusals.length })).toReversed();
  await expect
    .poll(async () => (await logged()).map(({ diagnosis }) => diagnosis?.faults.map(({ cause }) => cause)))
    .toEqual(refusals.map(([cause]) => [cause]));
  const rows = await logged();
  expect(JSON.stringify(rows)).not.toContain(PASSWORD);
  for (const row of rows.slice(0, 2)) expect(row.inputData).toContain('Password>********<');
});

describe('a compressed body', () => {
  test.each([
    ['gzip', gzipSync],
    ['X-GZIP', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['identity', Buffer.from],
  ])('is decoded from %s, also if it comes a byte at a time', async (coding, compress) => {
    function byteByByte(request) {
      for (const byte of compress(clean)) request.write(Buffer.of(byte));
      request.end();
    }
    for (const body of [compress(clean), byteByByte]) expect((await post(body, coded(coding))).state).toBe('ACTIVE');
    expect((await supplier.log({ limit: 1 }))[0].inputData).toMatch(/Password>\*{8}<.*Müller/);
  });

  test('may be as large as a plain one, and no larger', async () => {
    // Gzip files can be joined, so a gibibyte costs nothing to make.
    const spaces = gzipSync(`<!--${' '.repeat(1024 * 1024 - 7)}-->`);
    const padded = (mebibytes) => Buffer.concat([gzipSync(clean), ...Array(mebibytes).fill(spaces)]);
    expect((await post(padded(2), coded('gzip'))).code).toBe('SUCCESS');
    expect(await post(padded(1024), coded('gzip'))).toMatchObject({
      status: 413,
      detail: expect.stringContaining('8388608 bytes, before and after decompression'),
    });
    expect((await post(clean)).code).toBe('SUCCESS');
  });
});

describe('WS-Addressing', () => {
  const id = 'urn:x?a=1&b=$&<ü>';
  const addressing = (namespace = WSA) =>
    `<a:Action xmlns:a="${namespace}" s:mustUnderstand="1">urn:G110Verify</a:Action><MessageID xmlns="${namespace}">\n<![CDATA[${id}]]> </MessageID>`;
  const headersOf = ({ xml }, a = 'a') => read(xml, `/*/s:Header/${a}:Action`, `/*/s:Header/${a}:RelatesTo`);

  test('gets Action and RelatesTo in its own namespace, and the rest of the answer stays', async () => {
    const action = 'urn:services.nmvs.eu:v5.0:ISinglePackServices:G110VerifyResponse';
    const answer = await post(withHeader(addressing()));
    expect([answer.state, ...headersOf(answer)]).toEqual(['ACTIVE', action, id]);
    expect(answer.xml).toContain('</soap:Header><soap:Body><ns2:G110Response xmlns:ns2=');
    expect((await supplier.log({ limit: 1 }))[0].outputData).toBe(answer.xml);
    expect(headersOf(await post(withHeader(addressing(WSA_2004))), 'a4')).toEqual([action, id]);
    expect((await post(clean)).xml).not.toContain('soap:Header');
  });

  test('is answered in a fault too', async () => {
    for (const xml of [
      withHeader(addressing()).replace('>eng<', '>en<'),
      withHeader(addressing()).slice(0, -5),
      withHeader(`<x:Y xmlns:x="urn:x" s:mustUnderstand="1"/>${addressing()}`),
    ])
      expect(headersOf(await post(xml))).toEqual([`${WSA}/soap/fault`, id]);
  });
});

test('a SOAP 1.1 client gets its faults in SOAP 1.1', async () => {
  const old = clean.replace(SOAP_12, SOAP_11);
  const { status, headers, xml } = await post(old, { 'content-type': 'text/xml' });
  expect([status, headers['content-type']]).toEqual([500, 'text/xml; charset=utf-8']);
  const fault = '/old:Envelope/old:Body/old:Fault';
  expect(
    read(xml, `${fault}/faultcode`, `${fault}/faultstring`, '/*/old:Header/s:Upgrade/s:SupportedEnvelope/@qname'),
  ).toEqual(['soap:VersionMismatch', expect.stringMatching(/^NMVS_TE_XM_02: .*SOAP 1\.2/), 'env:Envelope']);
  expect(read((await post(old.slice(0, -5))).xml, `${fault}/faultcode`)).toEqual(['soap:Client']);
  const unknown = await post(clean.replace(SOAP_12, 'urn:soap-3'));
  expect(read(unknown.xml, '//s:Code/s:Value')).toEqual(['soap:VersionMismatch']);
});

test('mustUnderstand counts only in a header for the sandbox', async () => {
  const faultFor = async (role) =>
    read(
      (await post(withHeader(`<x:Y xmlns:x="urn:x" s:mustUnderstand="true" s:role="${role}"/>`))).xml,
      '//s:Code/s:Value',
      '/*/s:Header/s:NotUnderstood/@qname',
    );
  for (const role of [`${SOAP_12}/role/none`, 'urn:gateway'])
    expect(await faultFor(role)).toEqual([undefined, undefined]);
  for (const role of [`${SOAP_12}/role/next`, `${SOAP_12}/role/ultimateReceiver`])
    expect(await faultFor(role)).toEqual(['soap:MustUnderstand', 'h:Y']);
  const { xml } = await post(withHeader('<x:Y xmlns:x="no &lt;URI" s:mustUnderstand="1"/>'));
  expect(read(xml, '//s:Code/s:Value', '//s:NotUnderstood')).toEqual(['soap:MustUnderstand', undefined]);
});
