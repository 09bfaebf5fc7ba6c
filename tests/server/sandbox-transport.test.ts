import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { beforeAll, describe, expect, test } from 'vitest';
import { issueClientCertificate, loadAuthority } from '../../src/server/sandbox/pki/authority.ts';
import { envelope, pathOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();
const PATH = pathOf('SinglePack');
const NAME = 'Apothèque Müller';
let supplier;
let soap;
let set;
let clean;

beforeAll(async () => {
  supplier = await portal.connectedSupplier();
  soap = supplier.soap;
  set = await supplier.createSet({ testCaseName: 'By name' });
  clean = soap.xml('G110', set.of('ACTIVE_SPECIAL_CHARACTERS')[0], { subUserId: NAME, clientTrxId: 'transport-test' });
});

const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n${clean}`;
const withHeader = (blocks) => clean.replace('<s:Body>', `<s:Header>${blocks}</s:Header><s:Body>`);
const withoutIdAndTime = (xml) => xml.replace(/<ns1:NMVSTrxId>.*<\/ns1:Timestamp>/, '');
const typed = (type) => ({ headers: { 'content-type': type } });

describe('the same answer is given to a request', () => {
  test.each(
    Object.entries({
      'with other prefixes': () => [
        clean.replace(/(<\/?|xmlns:| )t(?=[:=])/g, '$1urn1').replace(/(<\/?|xmlns:)s(?=[:=])/g, '$1SOAP-ENV'),
      ],
      'with a default namespace': () => [
        clean.replace('xmlns:t=', 'xmlns="urn:types.nmvs.eu:v5.0" xmlns:t=').replace(/(<\/?)t:/g, '$1'),
      ],
      'with comments, CDATA and references': () => [
        clean.replace('<t:Auth>', '<!--Optional:--><t:Auth>').replace('>eng<', '>e<!-- x --><![CDATA[n]]>&#103;<'),
      ],
      'indented, with CRLF and tabs': () => [`${clean.replaceAll('><', '>\r\n\t<')}\r\n\r\n`],
      'with old Mac line ends': () => [clean.replaceAll('><', '>\r<')],
      'with white space around the expiry': () => [clean.replace(/<t:ExpDate>(\d+)/, '<t:ExpDate>\n  $1 ')],
      'with a schema location': () => [
        clean.replace(
          '<m:G110Request',
          '$& xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="a b"',
        ),
      ],
      'with a byte-order mark': () => [`\ufeff${declared('UTF-8')}`],
      'in UTF-16 LE': () => [Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le')],
      'in UTF-16 BE': () => [Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le').swap16()],
      'in UTF-16 without a mark': () => [Buffer.from(declared('UTF-16'), 'utf16le')],
      'saved as UTF-16 under a UTF-8 header': () => [
        Buffer.from(`\ufeff${clean}`, 'utf16le'),
        typed('text/xml; charset=utf-8'),
      ],
      'in UTF-8 that a .NET StringWriter declared as UTF-16': () => [declared('utf-16')],
      'in ISO-8859-1': () => [Buffer.from(declared('ISO-8859-1'), 'latin1')],
      'in windows-1252, named by HTTP alone': () => [
        Buffer.from(clean, 'latin1'),
        typed('text/xml;charset="Windows-1252"'),
      ],
      'with a meta charset in a comment': () => [
        clean.replace('<s:Body>', '<!-- > <meta charset="koi8-r"> --><s:Body>'),
      ],
      'with another operation’s action': () => [
        clean,
        {
          headers: { 'content-type': 'application/soap+xml;charset=UTF-8;action=urn:G120Dispense', soapaction: '"x"' },
        },
      ],
      'with an empty SOAP header': () => [withHeader('')],
      'for another Host': () => [clean, { headers: { host: 'national.example' }, servername: 'localhost' }],
      'in chunks that split a character': () => [
        (request) => {
          for (const byte of Buffer.from(clean)) request.write(Buffer.of(byte));
          request.end();
        },
      ],
      'after Expect: 100-continue': () => [
        (request) => request.on('continue', () => request.end(clean)),
        { headers: { expect: '100-continue' } },
      ],
    }),
  )('%s', async (_name, make) => {
    const expected = await soap.post(PATH, clean);
    expect(expected).toMatchObject({ code: 'SUCCESS', state: 'ACTIVE', xml: expect.stringContaining(NAME) });
    expect(withoutIdAndTime((await soap.post(PATH, ...make())).xml)).toBe(withoutIdAndTime(expected.xml));
    expect((await supplier.log({ limit: 1 }))[0].inputData).not.toContain(soap.settings.password);
  });
});

describe('a refused request is logged, and its answer names the value, its place and what is allowed', () => {
  test.each([
    ['a bare ampersand', () => clean.replace('&amp;', '& '), 'TE_XM_01', /^Line 1, column \d+: .*&amp;/],
    ['nothing', () => '', 'TE_XM_01', /root element/],
    ['a cut-off request', () => clean.slice(0, -20), 'TE_XM_01', /unclosed tag/],
    ['a NUL', () => clean.replace('transport', 'trans\0port'), 'TE_XM_01', /disallowed character/],
    ['a DOCTYPE', () => `<!DOCTYPE x [<!ENTITY a "b">]>${clean}`, 'TE_XM_01', /DOCTYPE/],
    ['deep nesting', () => withHeader('<a>'.repeat(100_000)), 'TE_XM_01', /32 levels/],
    [
      'a violation before malformed XML',
      () => clean.replace('>eng<', '>en<').slice(0, -3),
      'TE_XM_01',
      /unclosed|unexpected/,
    ],
    [
      'a short id',
      () => clean.replace('transport-test', 'abc'),
      'TE_XM_02',
      /G110Request\/Header\/Transaction\/ClientTrxId is "abc". Allowed: 8 to 32 letters/,
    ],
    [
      'a wrong date',
      () => clean.replace(/ExpDate>\d+/, 'ExpDate>202911'),
      'TE_XM_02',
      /ExpDate is "202911". Allowed: YYMMDD/,
    ],
    [
      'an unqualified attribute',
      () => clean.replace('t:sn', 'sn'),
      'TE_XM_02',
      /Body\/Pack has the attribute sn without a prefix/,
    ],
    [
      'a missing element',
      () => clean.replace(/<t:Language>.*<\/t:Language>/, ''),
      'TE_XM_02',
      /Transaction lacks Language/,
    ],
    [
      'a misspelt element',
      () => clean.replaceAll('UserId>', 'UserID>'),
      'TE_XM_02',
      /"UserID" out of place. Allowed here: UserId/,
    ],
    [
      'v4 at the v5 path',
      () => clean.replaceAll('v5.0', 'v4.0'),
      'TE_XM_02',
      /Allowed at .*V50: urn:wsdltypes.nmvs.eu:v5.0/,
    ],
    ['another service’s request', () => soap.xml('G482'), 'TE_XM_02', /Allowed: \/WS_SUPPORT_V1/],
    [
      'an operation of mixed bulks only',
      () => soap.xml('G132', set.active[0]),
      'TE_XM_02',
      /"G132Request", which is not a request/,
    ],
  ])('%s', async (_name, make, code, detail) => {
    const answer = await soap.post(PATH, make());
    expect(answer).toMatchObject({
      status: 500,
      code,
      detail: expect.stringMatching(detail),
      xml: expect.stringContaining('<soap:Value>soap:Sender<'),
    });
    expect((await supplier.log({ limit: 1 }))[0]).toMatchObject({
      returnCode: `NMVS_${code}`,
      description: expect.stringMatching(detail.source.replace('^', '')),
      outputData: answer.xml,
    });
  });
});

test.each(
  Object.entries({
    'an unescaped character': (xml) => xml.replace('Secret9', 'Secret9<Rest>&x'),
    'no closing tag': (xml) => xml.replace('</t:Password>', ''),
    'no opening tag': (xml) => xml.replace('<t:Password>', ''),
    'a broken opening tag': (xml) => xml.replace('<t:Password>', '<t:Password'),
    'a misspelt tag': (xml) => xml.replaceAll('t:Password>', 't:passwort>'),
    'a cut in the password': (xml) => xml.slice(0, xml.indexOf('</t:Password>')),
    'CDATA and a copy in a comment': (xml) =>
      xml.replace('Top-Secret9', '<![CDATA[$&]]>').replace('<s:Body>', '<!-- Top-Secret9 -->$&'),
    'too long a value': (xml) => xml.replace('Secret9', 'Secret9'.repeat(20)),
    'undeclared UTF-16': (xml) => Buffer.from(xml, 'utf16le'),
    'JSON in place of XML': () => '{"user":"a","password": "Top-Secret9"}',
  }),
)('a password with %s reaches neither log nor answer', async (_name, damage) => {
  await soap.send('G482');
  const answer = await soap.post(PATH, damage(soap.xml('G110', set.active[0], { password: 'Top-Secret9' })));
  const [row] = await supplier.log({ limit: 1 });
  expect(row.inputData).toContain('********');
  expect((answer.xml + row.inputData + row.description).replaceAll('\0', '')).not.toMatch(/Secret9|Rest/);
});

test('both passwords of G445 are masked', async () => {
  await soap.send('G445', ['Old-Secret9', 'New-Secret9']);
  expect((await supplier.log({ limit: 1 }))[0].inputData.match(/Password>\*{8}</g)).toHaveLength(3);
});

describe('a client certificate', () => {
  test('is needed on a resumed TLS session too', async () => {
    async function callWithout(session) {
      const socket = connect({
        port: new URL(soap.settings.url).port,
        host: '127.0.0.1',
        ca: soap.settings.ca,
        session,
      });
      const ticket = once(socket, 'session');
      await once(socket, 'secureConnect');
      const resumed = socket.isSessionReused();
      socket.write(
        `POST ${PATH} HTTP/1.1\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(clean)}\r\n\r\n${clean}`,
      );
      return { resumed, reply: await text(socket), ticket };
    }
    const first = await callWithout();
    const second = await callWithout((await first.ticket)[0]);
    expect([first.resumed, second.resumed]).toEqual([false, true]);
    for (const { reply } of [first, second])
      expect(reply).toMatch(/^HTTP\/1.1 403.*No client certificate was presented/s);
  });

  test('from another issuer is refused, even with the user’s name', async () => {
    const otherIssuer = await loadAuthority({ obtain: (_name, create) => create() });
    const { certificatePem, keyPem } = await issueClientCertificate(
      otherIssuer,
      soap.settings.userId,
      new Date(Date.now() + 1e7),
    );
    expect(await soap.with({ cert: certificatePem, key: keyPem }).post(PATH, clean)).toMatchObject({
      status: 403,
      xml: expect.stringContaining('not issued by this sandbox'),
    });
  });
});

test('every port serves every service’s ping and WSDL; older versions answer that they are not simulated', async () => {
  for (const port of portal.env.SANDBOX_PORT.split(',')) {
    const client = soap.with({ url: `https://127.0.0.1:${port}` });
    for (const service of ['SinglePack', 'Bulk', 'MixedBulk', 'Support']) {
      expect((await client.ping(service, 'v4')).xml).toContain('<ns1:Output>héllo &amp; bye</ns1:Output>');
      const wsdl = await client
        .with({ cert: undefined, key: undefined })
        .post(`${pathOf(service)}?wsdl`, undefined, { method: 'GET' });
      expect(wsdl.xml).toContain(
        `<wsdl:port name="Port_${service}Services" binding="tns:WSHttpBinding_I${service}Services">`,
      );
    }
  }
  for (const path of [pathOf('SinglePack', 'v3'), pathOf('Support', 'v2')]) {
    expect(await soap.post(path, clean)).toMatchObject({ status: 404, xml: expect.stringContaining('not simulated') });
  }
});

describe('limits', () => {
  test('a declared size past the limit is refused before any of the body is sent', async () => {
    const answer = await soap.post(pathOf('MixedBulk'), (request) => request.flushHeaders(), {
      headers: { 'content-length': 200 * 1024 * 1024 },
    });
    expect(answer).toMatchObject({ status: 413, detail: expect.stringContaining('134217728 bytes') });
  });

  test('a chunked body is refused once it passes the limit, before it ends', async () => {
    expect((await soap.post(PATH, (request) => request.write(Buffer.alloc(9 * 1024 * 1024, ' ')))).status).toBe(413);
  });

  test('a character that is split between two blocks of a body is read correctly', async () => {
    const euros = '€'.repeat(50);
    const ping = envelope('SinglePackPingRequest', `<t:Input>${euros}</t:Input>`);
    const bytes = Buffer.from(`<!--${' '.repeat(1000 - ping.indexOf('€'))}-->${ping}`);
    const byteByByte = (request) => {
      for (const byte of bytes) request.write(Buffer.of(byte));
      request.end();
    };
    expect((await soap.post(pathOf('SinglePack'), byteByByte)).xml).toContain(`>${euros}<`);
  });

  test('the log keeps 1 MB of a body, and says that the rest is missing', async () => {
    expect((await soap.post(PATH, `${clean}<!--${'x'.repeat(2_000_000)}-->`)).code).toBe('SUCCESS');
    const [{ inputData }] = await supplier.log({ limit: 1 });
    expect(inputData.length).toBeLessThan(1_049_000);
    expect(inputData).toMatch(/The rest is cut/);
  });
});
