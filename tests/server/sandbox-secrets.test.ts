import { sql } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { certificateIn, newTanOf } from '../support/certificates.ts';
import { pathOf } from '../support/soap-client.ts';
import { useSharedPortal } from '../support/test-portal.ts';

const portal = useSharedPortal();

/** Each is a G615 that a client could get wrong, or a secret that was sent by mistake. */
function mistakes(soap, tan, earlierAnswer) {
  const clean = soap.xml('G615', tan);
  const element = `<t:Tan>${tan}</t:Tan>`;
  const [cert] = earlierAnswer.match(/<ns1:Cert .*<\/ns1:Cert>/);
  const instead = [
    `<t:Tan>${tan}`,
    `<t:Tan>${tan}&</t:Tan>`,
    `<t:Tan>&${tan};</t:Tan>`,
    `<t:Tan>${tan.repeat(7)}</t:Tan>`,
    `<t:Tan><t:Value>${tan}</t:Value></t:Tan>`,
    `<t:Tan value="${tan}"/>`,
    `<t:Tan/>${tan}`,
    `<Tan>${tan}</Tan>`,
    `<unbound:TAN>${tan}</unbound:TAN>`,
    `<t:Code>${tan}</t:Code>`,
    element + element,
    `<!-- ${element} -->`,
    `<!-- from the mail: ${tan} -->`,
    `<t:Tan>${tan.slice(0, 9)}<!-- </t:Tan> -->${tan.slice(9)}0</t:Tan>`,
    `<t:Tan><![CDATA[${tan}0]]></t:Tan>`,
    `<${'é'.repeat(99)}:Tan xmlns:${'é'.repeat(99)}="urn:types.nmvs.eu:v5.0">${tan}0</${'é'.repeat(99)}:Tan>`,
    cert,
    `<!-- ${cert} -->`,
    `<!-- ${soap.settings.key.replaceAll('-----', '')} -->`,
  ];
  return [
    ...instead.map((text) => clean.replace(element, () => text)),
    clean.replace('>eng<', `>${tan}<`),
    clean.replace('>eng<', `>${cert.match(/>(.*)</)[1]}<`),
    clean.replace('>eng<', `>${soap.settings.key}<`),
    clean.slice(0, clean.indexOf('</t:Tan>')),
    Buffer.from(clean, 'utf16le'),
    JSON.stringify({ tan }),
    soap.settings.key,
    earlierAnswer,
  ];
}

test('no TAN, key, container or passphrase reaches a log, the audit trail, the export or a fault', async () => {
  const supplier = await portal.connectedSupplier();
  const { soap } = supplier;
  await supplier.put('/sandbox/conditions/certificate', { stage: 'RENEWABLE' });
  const renewal = await soap.send('G615');
  const tan = await newTanOf(portal, supplier);
  const answers = [await soap.post(pathOf('Support'), soap.xml('G615', tan).replace('>eng<', `>${tan}<`))];
  for (const body of mistakes(soap, tan, renewal.xml)) answers.push(await soap.post(pathOf('Pki'), body));
  const lastTan = await newTanOf(portal, supplier);
  const fetched = await soap.send('G615', lastTan);
  expect((await certificateIn(fetched, soap).send('G482')).code).toBe('SUCCESS');

  const issued = [renewal, fetched, ...answers].flatMap(({ xml }) => {
    const [, passphrase, p12] = xml.match(/ns1:passphrase="([^"]+)"[^>]*>([^<]+)/) ?? [];
    return p12 ? [passphrase, p12.slice(30, 70), p12.slice(-500, -450)] : [];
  });
  const keyLines = soap.settings.key.split('\n');
  const secrets = [tan.slice(0, 9), lastTan, keyLines[1].slice(20, 50), keyLines[10], ...issued];
  const log = await supplier.log();
  const archive = unzipSync(await supplier.get('/user/export'));
  const places = {
    log: JSON.stringify(log).replaceAll('\\u0000', ''),
    serverLog: portal.logged.join(),
    audit: JSON.stringify(await portal.rows(sql`select * from audit_trail where subject = ${supplier.id}`)),
    exported: Object.values(archive)
      .map((file) => strFromU8(file))
      .join(),
    faults: answers.map(({ detail }) => detail).join(),
  };
  expect(log).toHaveLength(answers.length + 3);
  expect(log[1].outputData).toMatch(/<ns1:Cert ns1:name="SWS\d+.p12" ns1:passphrase="\*{8}">\*{8}<\/ns1:Cert>/);
  for (const [place, text] of Object.entries(places)) {
    const leaks = secrets.filter((secret) => text.includes(secret));
    expect(
      leaks.map((secret) => text.substr(text.indexOf(secret) - 80, 120)),
      place,
    ).toEqual([]);
  }
});
