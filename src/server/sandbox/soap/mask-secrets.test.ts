import { expect, test } from 'vitest';
import { maskKnownSecrets, maskSecrets, maskTanShapes } from './mask-secrets.ts';

const SECRET = 'Zq7_secret9';

test.each([
  `<t:Tan>${SECRET}</t:Tan>`,
  `<Tan xmlns="urn:x"><![CDATA[${SECRET}]]></Tan>`,
  `<a:b:TAN>${SECRET}</a:b:TAN>`,
  `<${'p'.repeat(500)}:Tan>${SECRET}</x>`,
  `<${'p'.repeat(500)}:Password>${SECRET}</x>`,
  `<myTan>${SECRET}`,
  `<t:TanCode>${SECRET}</t:TanCode>`,
  `<t:Tan${SECRET}</t:Tan>`,
  `<t:Body>${SECRET}</t:Tan>`,
  `<t:Tan><!-- </t:Tan> -->${SECRET}</t:Tan>`,
  `<t:Body t:tan='${SECRET}'/>`,
  `{"tan": "${SECRET}"}`,
  `&lt;t:Tan&gt;${SECRET}&lt;/t:Tan&gt;`,
  `<t:Cert t:passphrase="${SECRET}">`,
  `<Passphrase>${SECRET}</Passphrase>`,
  `-----BEGIN EC PRIVATE KEY-----\n${SECRET}\n-----END EC PRIVATE KEY-----`,
  [...`<t:Tan>${SECRET}</t:Tan>`].join('\0'),
])('an unreadable request loses its secret: %#', (xml) => {
  expect(maskSecrets(xml).replaceAll('\0', '')).not.toContain(SECRET);
});

test('a readable request loses the secrets in its comments', () => {
  const xml = `<a><!-- <Tan>${SECRET}</Tan> --><!-- TAN: ${SECRET} --><!-- password=${SECRET} --></a>`;
  expect(maskKnownSecrets(xml, [])).not.toContain(SECRET);
});

test('ordinary text stays', () => {
  const xml =
    '<standard:Instance s:mustUnderstand="1"><!--Important--><tan:Id>12345678-1234-4abc</tan:Id>SWS12345678</standard:Instance>';
  expect([maskSecrets(xml), maskKnownSecrets(xml, []), maskTanShapes(xml)]).toEqual([xml, xml, xml]);
});

test.each(['<tan', 'tan', '<!--', '1 ', '<tan></a'])(
  'a megabyte of %s is masked in time that grows with its length',
  (piece) => {
    const xml = `<!<${piece.repeat(1_000_000 / piece.length)}`;
    const start = performance.now();
    maskTanShapes(maskKnownSecrets(xml, []) + maskSecrets(xml));
    expect(performance.now() - start).toBeLessThan(2000);
  },
);
