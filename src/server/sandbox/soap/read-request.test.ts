import { describe, expect, test } from 'vitest';
import { BodyText } from './body-text.ts';
import { readRequest } from './read-request.ts';

const ping = (text = 'hello') =>
  `<s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Body><m:SupportPingRequest xmlns:m="urn:wsdltypes.nmvs.eu:v5.0" xmlns:t="urn:types.nmvs.eu:v5.0">\n<t:Input>${text}</t:Input></m:SupportPingRequest></s:Body></s:Envelope>`;
/** Each character of `text` stands for one byte. */
const declared = (encoding, text) => Buffer.from(`<?xml version="1.0" encoding="${encoding}"?>${ping(text)}`, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function read(blocks, charset) {
  const xml = new BodyText(
    [blocks].flat().map((block) => Buffer.from(block)),
    charset,
  );
  const { command, fault } = await readRequest(xml, { service: 'Support', version: 'v5' });
  return fault ? `${fault.returnCode} ${fault.detail}` : command.text;
}

describe('the encoding', () => {
  test.each([
    ['UTF-8', '\xef\xbf\xbd\xc3\xa9', '\ufffdé'],
    ['ISO-8859-1', '\xe9\x80', 'é\x80'],
    ['ISO-8859-15', '\xa4', '€'],
    ['windows-1252', '\x80', '€'],
    ['Cp1250', '\xb3', 'ł'],
    ['US-ASCII', '&#233;', 'é'],
    ['IBM850', 'abc', 'abc'],
    ['Shift_JIS', '\x82\xa0', 'あ'],
  ])('%s is read as an XML parser reads it', async (encoding, bytes, text) => {
    expect(await read(declared(encoding, bytes))).toBe(text);
  });

  test.each([
    ['UTF-8', '\xe8q', 'E8 71'],
    ['UTF-8', '\xc0\xaf', 'C0'],
    ['UTF-8', '\xed\xa0\x80', 'ED A0'],
    ['US-ASCII', '\xe9', 'E9'],
    ['windows-1252', '\x81', '81'],
    ['ISO-8859-7', '\xff', 'FF'],
    ['Shift_JIS', '\x82 ', '82 20'],
  ])('%s refuses bytes that it does not have, wherever the blocks end', async (encoding, bytes, shown) => {
    const body = declared(encoding, `ab${bytes}`);
    for (let cut = body.indexOf('>ab'); cut < body.indexOf('</t:Input') + 2; cut += 1) {
      expect(await read([body.subarray(0, 60), body.subarray(60, cut), body.subarray(cut)])).toContain(
        `NMVS_TE_XM_01 Line 2, column 12: wrong character encoding: the byte sequence ${shown} in "Input" is not valid in ${encoding}, which the XML declaration names.`,
      );
    }
  });

  test.each([
    [
      'HTTP before the declaration',
      declared('ISO-8859-1', '\xe9'),
      'utf-8',
      /utf-8, which the Content-Type header names/,
    ],
    ['half a surrogate pair', utf16(`\ufeff${ping('\ud800a')}`), undefined, /00 D8 61 00 .* UTF-16LE/],
    ['a last character that is cut', Buffer.from(`${ping()}\xc3`, 'latin1'), undefined, /sequence C3 is not valid/],
    ['an unknown name', declared('latin-one', 'a'), undefined, /does not know latin-one/],
    ['a name that browsers block', ping(), 'iso-2022-kr', /does not know iso-2022-kr/],
    ['UTF-16 that nothing announces', utf16(ping()), undefined, /neither a byte-order mark nor a declaration/],
    ['UTF-16 that is sent as UTF-8', utf16(ping()), 'utf-8', /in UTF-16, but the Content-Type header names utf-8/],
    ['UTF-32', Buffer.from('\xff\xfe\0\0<\0\0\0', 'latin1'), undefined, /UTF-32/],
  ])('is refused for %s', async (_name, body, charset, detail) => {
    expect(await read(body, charset)).toMatch(
      new RegExp(`^NMVS_TE_XM_01 .*wrong character encoding.*${detail.source}`),
    );
  });

  test('of UTF-16 that only HTTP names has either byte order', async () => {
    for (const body of [utf16(ping('é')), utf16(ping('é')).swap16()]) expect(await read(body, 'utf-16')).toBe('é');
  });

  test.each(['Password', 'Tan'])('error shows no byte of a %s', async (name) => {
    const body = Buffer.from(ping('\xe9x').replaceAll('Input', name), 'latin1');
    expect(await read(body)).toContain('a byte sequence in a password or TAN is not valid');
  });
});

const inHeader = (block) => ['<s:Body>', `<s:Header>${block}</s:Header><s:Body>`];
test.each([
  ['<s:Body>', '<?editor x?>$&', /01 .*processing instruction/],
  ['<s:Body', '$& id="1"', /02 .*Body has the attribute "id"/],
  ['<s:Envelope', '$& s:encodingStyle="urn:x"', /02 .*Envelope has an encodingStyle/],
  ['"urn:types', '" urn:types', /02 .*starts or ends with white space/],
  [...inHeader('<Token/>'), /02 .*"Token" is in no namespace/],
  [...inHeader('<x:Y xmlns:x="urn:x" s:mustUnderstand="yes"/>'), /02 .*mustUnderstand="yes"/],
  [
    ...inHeader(`<MessageID xmlns="http://www.w3.org/2005/08/addressing">${'x'.repeat(2049)}</MessageID>`),
    /02 .*too long/,
  ],
  [/.*/s, '{"a":1}', /01 .*Allowed: well-formed XML 1\.0\.$/],
  ['<s:Body', '$& xmlns:u="urn:u" u:Id="1"', /^hello$/],
])('the rules of SOAP 1.2 and of namespaces apply to case %#', async (from, to, expected) => {
  expect(await read(ping().replace(from, to))).toMatch(expected);
});
