import { describe, expect, test } from 'vitest';
import {
  CERTIFICATE_LIFETIME,
  certificateRefusal,
  isRenewable,
  logIn,
  notificationsFor,
  operationRefusal,
  passwordExpiry,
  type SandboxUserState,
  type Terms,
} from './admission.ts';
import { OPERATIONS, operationOf, type Role } from './operations.ts';

const DAY = 86_400_000;
const NOW = new Date('2027-01-01T00:00:00Z');
const fromNow = (milliseconds: number): Date => new Date(NOW.getTime() + milliseconds);

function user(changes: Partial<SandboxUserState> = {}): SandboxUserState {
  return {
    role: 'ALL',
    wrongPasswords: 0,
    passwordExpiresAt: fromNow(60 * DAY),
    passwordChangedAt: null,
    acceptedTermsVersion: 1,
    ...ACCEPTED_TERMS,
    ...changes,
  };
}

const ACCEPTED_TERMS: Terms = { termsVersion: 1, termsStartedAt: fromNow(-400 * DAY) };
const newTerms = (age: number): Terms => ({ termsVersion: 2, termsStartedAt: fromNow(-age) });
const refusalOf = (code: string, who: SandboxUserState, terms = ACCEPTED_TERMS): string | undefined =>
  operationRefusal({ ...who, ...terms }, operationOf(code), NOW);

/** A ping has no login, so none of these rules applies to it. */
const CODES = OPERATIONS.filter(({ form }) => form !== 'ping').map(({ code }) => code);
const allowedCodes = (who: SandboxUserState, terms?: Terms): string =>
  CODES.filter((code) => !refusalOf(code, who, terms)).join(' ');

describe('a certificate', () => {
  test('is valid for exactly 720 days', () => {
    const certificate = { expiresAt: fromNow(CERTIFICATE_LIFETIME), replaced: false };
    expect(certificateRefusal(certificate, fromNow(720 * DAY))).toBeUndefined();
    expect(certificateRefusal(certificate, fromNow(720 * DAY + 1))).toBe('NMVS_FE_PKI_01');
  });

  test('is refused as replaced, whether or not it has expired', () => {
    for (const expiresAt of [fromNow(DAY), fromNow(-DAY)])
      expect(certificateRefusal({ expiresAt, replaced: true }, NOW)).toBe('NMVS_FE_PKI_06');
  });

  test.for([
    ['60 days and 1 ms before its expiry', 60 * DAY + 1, false, false, false],
    ['60 days before its expiry', 60 * DAY, false, false, true],
    ['while a successor waits', 700 * DAY, false, true, true],
    ['if it is itself a waiting successor', 700 * DAY, true, true, false],
  ] as const)('has the right renewal rule %s', ([, left, awaitsFirstUse, otherWaits, expected]) => {
    const presented = { expiresAt: fromNow(left), awaitsFirstUse };
    expect(isRenewable(presented, [presented, { awaitsFirstUse: otherWaits }], NOW)).toBe(expected);
  });
});

describe('a login', () => {
  test.for([
    ['previous', 60_000, 'NMVS_FE_AU_01', 3],
    ['previous', 60_001, 'NMVS_FE_AU_05', 4],
    ['wrong', 0, 'NMVS_FE_AU_05', 4],
  ] as const)('with the %s password, %i ms after G445, has refusal %s and count %i', (row) => {
    const [password, age, refusal, wrongPasswords] = row;
    const who = user({ wrongPasswords: 3, passwordChangedAt: fromNow(-age) });
    expect(logIn(who, password, NOW)).toEqual({ refusal, wrongPasswords });
  });

  test.for([
    [0, 'right', undefined, 0],
    [3, 'right', undefined, 0],
    [0, 'wrong', 'NMVS_FE_AU_01', 1],
    [2, 'wrong', 'NMVS_FE_AU_01', 3],
    [3, 'wrong', 'NMVS_FE_AU_05', 4],
    [4, 'wrong', 'NMVS_FE_AU_02', 4],
    [4, 'right', 'NMVS_FE_AU_02', 4],
  ] as const)('after %i wrong passwords, with the %s one, has refusal %s and count %i', (row) => {
    const [before, password, refusal, wrongPasswords] = row;
    expect(logIn(user({ wrongPasswords: before }), password, NOW)).toEqual({ refusal, wrongPasswords });
  });
});

describe('a password', () => {
  test('is valid for 60 days at first, and for 90 days after a change', () => {
    expect(passwordExpiry('initial', NOW)).toEqual(new Date('2027-03-02T00:00:00Z'));
    expect(passwordExpiry('changed', NOW)).toEqual(new Date('2027-04-01T00:00:00Z'));
  });

  test.for([
    ['14 days and 1 ms before', 14 * DAY + 1, undefined, []],
    ['14 days before', 14 * DAY, undefined, ['NMVS_NOTIFY_AU_02']],
    ['at the moment of', 0, undefined, ['NMVS_NOTIFY_AU_02']],
    ['1 ms after', -1, 'NMVS_FE_AU_11', []],
  ] as const)('%s its expiry gets the right refusal and notification', ([, left, refusal, notifications]) => {
    const who = user({ passwordExpiresAt: fromNow(left) });
    expect(refusalOf('G110', who)).toBe(refusal);
    expect(notificationsFor(who, NOW)).toEqual(notifications);
  });

  test('that has expired allows only G445', () => {
    expect(allowedCodes(user({ passwordExpiresAt: fromNow(-1) }))).toBe('G445');
  });
});

describe('new terms', () => {
  test.for([
    ['at once', 0, undefined],
    ['after 30 days', 30 * DAY, undefined],
    ['after 30 days and 1 ms', 30 * DAY + 1, 'NMVS_FE_AU_23'],
  ] as const)('are announced %s, and get the right refusal', ([, age, refusal]) => {
    expect(notificationsFor(user(newTerms(age)), NOW)).toEqual(['NMVS_NOTIFY_PMS_01']);
    expect(refusalOf('G110', user(), newTerms(age))).toBe(refusal);
  });

  test('that are overdue allow only G445, G482 and G483', () => {
    expect(allowedCodes(user(), newTerms(31 * DAY))).toBe('G445 G482 G483');
  });

  test('have no effect once they are accepted', () => {
    const who = user({ acceptedTermsVersion: 2 });
    expect(refusalOf('G110', who, newTerms(31 * DAY))).toBeUndefined();
    expect(notificationsFor({ ...who, ...newTerms(31 * DAY) }, NOW)).toEqual([]);
  });

  test('are announced together with a password that expires soon', () => {
    expect(notificationsFor(user({ passwordExpiresAt: fromNow(DAY), ...newTerms(DAY) }), NOW)).toEqual([
      'NMVS_NOTIFY_AU_02',
      'NMVS_NOTIFY_PMS_01',
    ]);
  });
});

describe('a role', () => {
  test.for<Role>(['PHARMACY', 'HOSPITAL'])('%s allows verify, dispense, destroy, sample and mixed bulks', (role) => {
    expect(allowedCodes(user({ role }))).toBe(
      'G110 G112 G120 G121 G122 G123 G130 G132 G150 G151 G152 G153 G195 G196 G445 G482 G483 G101 G615',
    );
  });

  test.for([
    ['WHOLESALER', ['G195', 'G196']],
    ['ALL', []],
  ] as const)('%s allows everything except %j', ([role, refused]) => {
    expect(CODES.filter((code) => refusalOf(code, user({ role })))).toEqual(refused);
  });
});

test('the order of checks is password, terms, role', () => {
  const overdue = newTerms(31 * DAY);
  expect([
    refusalOf('G140', user({ role: 'PHARMACY', passwordExpiresAt: fromNow(-1) }), overdue),
    refusalOf('G140', user({ role: 'PHARMACY' }), overdue),
    refusalOf('G140', user({ role: 'PHARMACY' })),
  ]).toEqual(['NMVS_FE_AU_11', 'NMVS_FE_AU_23', 'NMVS_FE_AU_03']);
});

test('a user with an expired password and overdue terms can still change the password', () => {
  expect(allowedCodes(user({ passwordExpiresAt: fromNow(-1) }), newTerms(31 * DAY))).toBe('G445');
});
