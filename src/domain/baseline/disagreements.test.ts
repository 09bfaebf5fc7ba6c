import { describe, expect, test } from 'vitest';
import { type CitedCall, disagreements } from './disagreements.ts';

const CALL: CitedCall = { businessProcessId: 'G110', version: 'v5', softwareName: 'Café Till', softwareVersion: '1.0' };

interface Changes {
  productVersion?: string;
  calls?: Partial<CitedCall>[];
  testInfo?: Record<string, string>;
}

function warnings({ productVersion = '1.0', calls = [{}], testInfo }: Changes): string[] {
  return disagreements({
    productName: 'Café Till',
    productVersion,
    grading: { cases: [] },
    calls: calls.map((call) => ({ ...CALL, ...call })),
    protocol: testInfo ? { testInfo, results: [], appendix: [] } : null,
  });
}

test('a run on v4 under another name, whose protocol claims v5, gives both warnings', () => {
  expect(
    warnings({ calls: [{ version: 'v4', softwareName: 'SoapUI' }], testInfo: { interfaceVersion: 'v5' } }),
  ).toEqual([
    'The protocol gives the interface version “v5”, but the calls used v4.',
    'The application is for the product “Café Till”, but the calls reported the software name “SoapUI”.',
  ]);
});

test('a ping, which can pass a step of CREDENTIALS, need not name the software', () => {
  const ping = { businessProcessId: 'PingSupport', softwareName: undefined, softwareVersion: undefined };
  expect(warnings({ calls: [{}, ping] })).toEqual([]);
});

describe('the software version in the calls', () => {
  test.each([
    ['1.0', '1.0'],
    ['1.0', ' 1.0 '],
    ['1.0', 'V1.0'],
    ['1.0 RC1', '1.0rc1'],
    ['2026.12.15-rc1', '2026.12.15'],
    ['2026.12.1501', '2026.12.15'],
    ['2026.12.1501', '2026.12'],
    ['2026.12.1 build 7', '2026.12.1 '],
    ['4.2.1-beta.12', '4.2.1'],
    ['Έκδοση 2026.1', 'Έκδοση 202'],
  ])('agrees for %j and %j', (productVersion, softwareVersion) => {
    expect(warnings({ productVersion, calls: [{ softwareVersion }] })).toEqual([]);
  });

  test.each([
    ['1.0', '0.9'],
    ['1.0', '?'],
    ['1.0', ''],
    ['1.0', ' '],
    ['1.0', undefined],
    ['1.0', '10'],
    ['12', '1 2'],
    ['1.0.1', '1.0'],
    ['1.0-beta', '1.0'],
    ['2026.12.15-rc1', '2026.12.16'],
    ['2026.12.15-rc1', '2026.12.1'],
    ['4.2.1-beta.12', '4.2'],
  ])('disagrees for %j and %j', (productVersion, softwareVersion) => {
    expect(warnings({ productVersion, calls: [{ softwareVersion }] })).toEqual([
      expect.stringContaining('software version'),
    ]);
  });
});

describe('a product’s name', () => {
  test.each(['CAFE TILL', ' café  till', 'CafeTill', 'cafe-till', 'Cafe\u0301 Till', 'Café Till 1.0'])(
    'agrees as %j',
    (name) => expect(warnings({ calls: [{ softwareName: name }], testInfo: { productName: name } })).toEqual([]),
  );

  test.each(['?', 'Café', 'Café Till Pro', 'Café Till+', 'Café Till 2.0'])('disagrees as %j', (name) => {
    expect(warnings({ calls: [{ softwareName: name }], testInfo: { productName: name } })).toEqual([
      expect.stringContaining(`the software name “${name}”`),
      expect.stringContaining(`the protocol names “${name}”`),
    ]);
  });

  test('is reported with the number of calls, if only some differ or give none', () => {
    expect(warnings({ calls: [{}, { softwareName: 'curl' }, { softwareName: ' ' }] })).toEqual([
      expect.stringContaining('1 of the 3 calls reported the software name “curl”.'),
      expect.stringContaining('1 of the 3 calls reported no software name.'),
    ]);
  });

  test('is listed only five times', () => {
    const calls = [...'abcdefg'].map((softwareName) => ({ softwareName }));
    expect(warnings({ calls })).toEqual([expect.stringContaining('“d”, “e” and 2 more.')]);
  });
});

describe('the protocol', () => {
  const claim = (interfaceVersion: string, logged: string[]): string[] =>
    warnings({ calls: logged.map((version) => ({ version })), testInfo: { interfaceVersion } });

  test.each(['v5', 'V5', '5', '5.0', '5,0', 'V50', 'Version 5.0', 'v5 (SOAP 1.2, 2026)', 'SinglePackServiceV50'])(
    'may write v5 as %j',
    (text) => {
      expect(claim(text, ['v5'])).toEqual([]);
      for (const logged of [['v4'], ['v4', 'v5'], []]) expect(claim(text, logged)).toHaveLength(1);
    },
  );

  test.each(['4 and 5', 'v5, v4', '4.0/5.0', 'V40+V50', '4,5'])('may write both versions as %j', (text) => {
    expect(claim(text, ['v5', 'v4'])).toEqual([]);
    expect(claim(text, ['v5'])).toHaveLength(1);
  });

  test.each(['latest', '?', 'v6', '5 and 6', '55'])('does not agree with v5 by saying %j', (text) => {
    expect(claim(text, ['v5'])).toHaveLength(1);
  });

  test.each([
    ['1.0', 0],
    ['Version 1.0', 0],
    ['cafe till 1.0', 0],
    ['1.1', 1],
    ['1.0, 2.0', 1],
    ['1.0 and later', 1],
  ])('that names the product versions %j gives %i warnings', (productVersions, count) => {
    expect(warnings({ testInfo: { productVersions } })).toHaveLength(count);
  });
});
