import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Batch, type Decision, type Decommissioning, decide, type PackRequest } from './decide.ts';
import { operationOf, type PackReason, type Role, type Version } from './operations.ts';

const HOUR = 3_600_000;
const NOW = new Date('2027-03-15T12:00:00Z');
const LABEL = { productCode: '09521234543213', batchId: 'Lot7Ay', expiryDate: '291100', serialNumber: '00Yk7Z' };
const MANUAL = { batchId: undefined, expiryDate: undefined };
const OTHER_BATCH = 'Lot8Bz';
const INACTIVE_BATCHES = [
  ['EXPIRED', { expiryDate: '270314' }],
  ['RECALLED', { recalled: true }],
  ['WITHDRAWN', { withdrawn: true }],
] as const;

interface Situation {
  /** The values that the request sends in place of those on the label. */
  sent?: Partial<PackRequest>;
  batch?: Partial<Batch>;
  earlier?: Decommissioning | null;
  userId?: string;
  role?: Role;
  version?: Version;
  now?: Date;
}

/** Decides one operation in a system that holds one product, with two batches and one pack. */
function decideOn(operation: string, situation: Situation = {}): Decision {
  const { sent, earlier = null, userId = 'ME', role = 'ALL', version = 'v5', now = NOW } = situation;
  const { serialNumber, ...ofBatch } = LABEL;
  const batch: Batch = {
    ...ofBatch,
    scheme: 'GTIN',
    nhrn: null,
    recalled: false,
    withdrawn: false,
    intermarket: false,
    ...situation.batch,
  };
  const request = { ...LABEL, operation, scheme: 'GTIN', expiryDate: batch.expiryDate, clientTrxId: 'this', ...sent };
  const batches = request.productCode === batch.productCode ? [batch, { ...batch, batchId: OTHER_BATCH }] : [];
  const pack = batches[0] && request.serialNumber === serialNumber ? { batch, decommissioning: earlier } : undefined;
  return decide({ request, operation: operationOf(operation), version, userId, role }, { batches, pack }, now);
}

function summary({ code, state, reason, alert }: Decision): string {
  return [code.replace('NMVS_', ''), state, reason, alert && 'alert'].filter(Boolean).join(' ');
}

const ask = (operation: string, situation?: Situation): string => summary(decideOn(operation, situation));
const ago = (milliseconds: number): string => new Date(NOW.getTime() - milliseconds).toISOString();

function setTo(reason: PackReason, changes: Partial<Decommissioning> = {}): Decommissioning {
  return { reason, userId: 'ME', at: ago(HOUR), clientTrxId: 'earlier', repeats: 0, ...changes };
}

/** Like `decideOn`, but the pack keeps its state from one operation to the next. */
function trackedPack(batch: Partial<Batch> = {}): typeof decideOn {
  let earlier: Decommissioning | null = null;
  return (operation, situation) => {
    const decision = decideOn(operation, { ...situation, batch, earlier });
    if (decision.change) earlier = decision.change.decommissioning;
    return decision;
  };
}

describe('identifying the pack', () => {
  test.for<[string, Partial<PackRequest>, string]>([
    ['a GTIN of 13 digits', { productCode: '9521234543213' }, 'FE_GR_01 UNKNOWN'],
    ['a GTIN of 15 digits', { productCode: '095212345432130' }, 'FE_GR_01 UNKNOWN'],
    ['a GTIN with a letter', { productCode: 'O9521234543213' }, 'FE_GR_01 UNKNOWN'],
    ['a wrong check digit', { productCode: '09521234543214' }, 'FE_GR_04 UNKNOWN'],
    ['31 April', { expiryDate: '290431' }, 'FE_LOT_07 UNKNOWN'],
    ['29 February of an ordinary year', { expiryDate: '290229' }, 'FE_LOT_07 UNKNOWN'],
    ['an unknown product', { productCode: '09520000000004' }, 'NC_PC_01 UNKNOWN'],
    ['a PPN with wrong check digits', { scheme: 'PPN', productCode: '110375286415' }, 'FE_GR_04 UNKNOWN'],
    ['a PZN sent as a PPN', { scheme: 'PPN', productCode: '03752864' }, 'NC_PC_01 UNKNOWN'],
    ['a PPN sent as a GTIN', { productCode: '110375286414' }, 'FE_GR_01 UNKNOWN'],
    ['an unknown PPN', { scheme: 'PPN', productCode: '110375286414' }, 'NC_PC_01 UNKNOWN'],
    ['a known GTIN sent as a PPN', { scheme: 'PPN' }, 'NC_PC_01 UNKNOWN'],
    ['an unknown batch and serial', { batchId: 'Other', serialNumber: 'Other' }, 'FE_LOT_03 UNKNOWN alert'],
    ['an unknown serial', { serialNumber: 'Other' }, 'NC_PC_02 UNKNOWN alert'],
    ['an unknown serial in a second batch', { batchId: OTHER_BATCH, serialNumber: 'Other' }, 'NC_PC_02 UNKNOWN alert'],
    ['an unknown serial in a manual entry', { ...MANUAL, serialNumber: 'Other' }, 'NC_PC_02 UNKNOWN alert'],
    ['another known batch', { batchId: OTHER_BATCH }, 'FE_LOT_13 UNKNOWN alert'],
    ['the batch in upper case', { batchId: 'LOT7AY' }, 'FE_LOT_13 UNKNOWN alert'],
    ['29 February of a leap year as another expiry', { expiryDate: '280229' }, 'FE_LOT_12 UNKNOWN alert'],
    ['the last day of the month in place of day 00', { expiryDate: '291130' }, 'FE_LOT_12 UNKNOWN alert'],
  ])('%s is refused, and changes nothing', ([, sent, expected]) => {
    const decision = decideOn('G120', { sent });
    expect(summary(decision)).toBe(expected);
    expect([decision.change, decision.batch]).toEqual([undefined, undefined]);
  });

  test('the order of checks is role, product code, date, product, batch and serial, expiry, state', () => {
    const wrong = { productCode: '952', expiryDate: '290231', batchId: 'Other', serialNumber: 'Other' };
    const earlier = setTo('STOLEN');
    expect(ask('G140', { sent: wrong, earlier, role: 'PHARMACY' })).toBe('FE_AU_03 UNKNOWN');
    const corrections = [
      {},
      { productCode: '09520000000005' },
      { productCode: '09520000000004' },
      { expiryDate: '290228' },
      { productCode: LABEL.productCode },
      { serialNumber: LABEL.serialNumber },
      { batchId: LABEL.batchId },
      { expiryDate: LABEL.expiryDate },
    ];
    const codes = corrections.map((correction) => {
      Object.assign(wrong, correction);
      return decideOn('G140', { sent: wrong, earlier }).code.replace('NMVS_', '');
    });
    expect(codes.join(' ')).toBe('FE_GR_01 FE_GR_04 FE_LOT_07 NC_PC_01 FE_LOT_03 FE_LOT_13 FE_LOT_12 NC_PCK_22');
  });

  test('a manual entry needs no batch, and is answered with the stored one', () => {
    expect(decideOn('G112', { sent: MANUAL })).toMatchObject({
      code: 'NMVS_SUCCESS',
      batch: { batchId: 'Lot7Ay', expiryDate: '291100' },
    });
  });

  test('the role is checked for each item of a mixed bulk', () => {
    expect(ask('G142', { sent: MANUAL, role: 'HOSPITAL' })).toBe('FE_AU_03 UNKNOWN');
    expect(ask('G152', { sent: MANUAL, role: 'HOSPITAL' })).toBe('SUCCESS INACTIVE SAMPLE');
  });
});

describe('a verify', () => {
  test.for<[string, Situation]>([
    ['ACTIVE', {}],
    ['INACTIVE LOCKED', { earlier: setTo('LOCKED', { userId: 'OTHER' }) }],
    ['INACTIVE WITHDRAWN', { batch: { withdrawn: true } }],
    ['INACTIVE EXPIRED', { batch: { withdrawn: true, expiryDate: '270314' } }],
    ['INACTIVE RECALLED', { batch: { withdrawn: true, expiryDate: '270314', recalled: true } }],
    ['INACTIVE SUPPLIED', { batch: { recalled: true }, earlier: setTo('SUPPLIED') }],
  ])('succeeds, shows %s and changes nothing', ([status, situation]) => {
    for (const operation of ['G110', 'G112', 'G115']) {
      const decision = decideOn(operation, situation);
      expect([summary(decision), decision.change]).toEqual([`SUCCESS ${status}`, undefined]);
    }
  });

  test.for([
    ['270315', '2027-03-15T23:59:59.999Z', '2027-03-16T00:00:00.000Z'],
    ['270200', '2027-02-28T23:59:59.999Z', '2027-03-01T00:00:00.000Z'],
  ] as const)('shows a pack with expiry %s as active until %s', ([expiryDate, last, next]) => {
    expect(ask('G110', { batch: { expiryDate }, now: new Date(last) })).toBe('SUCCESS ACTIVE');
    expect(ask('G110', { batch: { expiryDate }, now: new Date(next) })).toBe('SUCCESS INACTIVE EXPIRED');
  });
});

describe('decommissioning', () => {
  test.for([
    ['SUPPLIED', ['G120', 'G122', 'G125']],
    ['DESTROYED', ['G130', 'G132', 'G135']],
    ['EXPORTED', ['G140', 'G142', 'G145']],
    ['SAMPLE', ['G150', 'G152', 'G155']],
    ['FREESAMPLE', ['G160', 'G165']],
    ['LOCKED', ['G170', 'G172', 'G175']],
    ['STOLEN', ['G180', 'G182', 'G185']],
  ] as const)('an active pack becomes %s with %j', ([reason, operations]) => {
    for (const operation of operations) {
      const decision = decideOn(operation);
      expect(summary(decision)).toBe(`SUCCESS INACTIVE ${reason}`);
      expect(decision.change).toEqual({
        decommissioning: { reason, userId: 'ME', at: '2027-03-15T12:00:00.000Z', clientTrxId: 'this', repeats: 0 },
      });
    }
  });

  test.for<[string, string, Decommissioning]>([
    ['a dispense of a pack that another user dispensed', 'G120', setTo('SUPPLIED', { userId: 'OTHER' })],
    ['a dispense of a sample', 'G120', setTo('SAMPLE')],
    ['a destroy of a dispensed pack', 'G130', setTo('SUPPLIED')],
    ['a second destroy', 'G130', setTo('DESTROYED')],
    ['a second lock', 'G170', setTo('LOCKED')],
    ['a second report of theft', 'G180', setTo('STOLEN')],
  ])('%s raises an alert, and changes nothing', ([, operation, earlier]) => {
    const decision = decideOn(operation, { earlier });
    expect([summary(decision), decision.change]).toEqual([`NC_PCK_22 INACTIVE ${earlier.reason} alert`, undefined]);
  });

  test('one user’s fourth dispense is the first that raises an alert, and an undo restarts the count', () => {
    const send = trackedPack();
    expect(['G120', 'G122', 'G125', 'G120', 'G120', 'G121', 'G120', 'G120'].map((code) => summary(send(code)))).toEqual(
      [
        'SUCCESS INACTIVE SUPPLIED',
        'NC_PCK_23 INACTIVE SUPPLIED',
        'NC_PCK_23 INACTIVE SUPPLIED',
        'NC_PCK_22 INACTIVE SUPPLIED alert',
        'NC_PCK_22 INACTIVE SUPPLIED alert',
        'SUCCESS ACTIVE',
        'SUCCESS INACTIVE SUPPLIED',
        'NC_PCK_23 INACTIVE SUPPLIED',
      ],
    );
  });

  test('a repeated dispense keeps the time and the transaction id of the first, which an undo is checked against', () => {
    expect(decideOn('G120', { earlier: setTo('SUPPLIED', { at: '2027-03-07T04:00:00.000Z' }) }).change).toEqual({
      decommissioning: setTo('SUPPLIED', { at: '2027-03-07T04:00:00.000Z', repeats: 1 }),
    });
  });

  test.for(INACTIVE_BATCHES)('a pack that is %s is refused without an alert, by version', ([reason, batch]) => {
    expect(ask('G120', { batch })).toBe(`NC_PCK_30 INACTIVE ${reason}`);
    expect(ask('G120', { batch, version: 'v4' })).toBe(`NC_PCK_22 INACTIVE ${reason}`);
    expect(ask('G130', { batch, earlier: setTo('SUPPLIED') })).toBe('NC_PCK_30 INACTIVE SUPPLIED');
    expect(decideOn('G120', { batch }).change).toBeUndefined();
  });

  test('a repeated dispense is reported before a recall of the batch', () => {
    const batch = { recalled: true };
    expect(ask('G120', { batch, earlier: setTo('SUPPLIED', { repeats: 1 }) })).toBe('NC_PCK_23 INACTIVE SUPPLIED');
    expect(ask('G120', { batch, earlier: setTo('SUPPLIED', { repeats: 2 }) })).toBe('NC_PCK_30 INACTIVE SUPPLIED');
  });
});

describe('a pack of another market', () => {
  const batch = { intermarket: true };

  test.for<[string, Decommissioning | null, string]>([
    ['G110', null, 'SUCCESS ACTIVE'],
    ['G120', null, 'SUCCESS INACTIVE SUPPLIED'],
    ['G121', setTo('SUPPLIED'), 'SUCCESS ACTIVE'],
    ['G120', setTo('SUPPLIED'), 'NC_PCK_19 INACTIVE SUPPLIED alert'],
    ['G170', setTo('LOCKED', { userId: 'OTHER' }), 'NC_PCK_19 INACTIVE LOCKED alert'],
    ['G130', setTo('SUPPLIED'), 'NC_PCK_27 INACTIVE SUPPLIED alert'],
    ['G115', null, 'NC_PC_01 UNKNOWN'],
    ['G127', setTo('SUPPLIED'), 'NC_PC_01 UNKNOWN'],
  ])('answers %s as expected (row %#)', ([operation, earlier, expected]) => {
    expect(ask(operation, { batch, earlier })).toBe(expected);
  });

  test('has its own code when its batch is recalled', () => {
    expect(ask('G120', { batch: { ...batch, recalled: true } })).toBe('NC_PCK_27 INACTIVE RECALLED alert');
  });
});

describe('an undo', () => {
  test.for([
    ['SUPPLIED', ['G121', 'G123', 'G127']],
    ['EXPORTED', ['G141', 'G143', 'G147']],
    ['SAMPLE', ['G151', 'G153', 'G157']],
    ['FREESAMPLE', ['G161', 'G167']],
    ['LOCKED', ['G171', 'G173', 'G177']],
  ] as const)('makes a pack that is %s active with %j, and no other pack', ([reason, operations]) => {
    const reasons = ['SUPPLIED', 'DESTROYED', 'EXPORTED', 'SAMPLE', 'FREESAMPLE', 'LOCKED', 'STOLEN'] as const;
    for (const operation of operations) {
      const decision = decideOn(operation, { earlier: setTo(reason) });
      expect([summary(decision), decision.change]).toEqual(['SUCCESS ACTIVE', { decommissioning: null }]);
      for (const other of reasons.filter((each) => each !== reason))
        expect(ask(operation, { earlier: setTo(other) })).toBe(`NC_PCK_06 INACTIVE ${other} alert`);
    }
  });

  test('of an active pack is refused without an alert, by version', () => {
    expect([ask('G121'), ask('G121', { version: 'v4' })]).toEqual(['NC_PCK_29 ACTIVE', 'NC_PCK_06 ACTIVE']);
  });

  test.for(INACTIVE_BATCHES)('of a pack that is %s is refused without an alert, by version', ([reason, batch]) => {
    expect(ask('G121', { batch })).toBe(`NC_PCK_29 INACTIVE ${reason}`);
    expect(ask('G121', { batch, version: 'v4' })).toBe(`NC_PCK_06 INACTIVE ${reason}`);
    expect(ask('G121', { batch, earlier: setTo('SUPPLIED') })).toBe('NC_PCK_29 INACTIVE SUPPLIED');
  });

  test.for([
    ['G121', 'SUPPLIED'],
    ['G141', 'EXPORTED'],
    ['G151', 'SAMPLE'],
    ['G161', 'FREESAMPLE'],
  ] as const)('with %s is possible for exactly 240 hours', ([operation, reason]) => {
    const afterWaiting = (time: number): string => ask(operation, { earlier: setTo(reason, { at: ago(time) }) });
    expect(afterWaiting(240 * HOUR)).toBe('SUCCESS ACTIVE');
    expect(afterWaiting(240 * HOUR + 1)).toBe(`NC_PCK_20 INACTIVE ${reason} alert`);
  });

  test('of a lock has no time limit', () => {
    expect(ask('G171', { earlier: setTo('LOCKED', { at: ago(10_000 * HOUR) }) })).toBe('SUCCESS ACTIVE');
  });

  test('is checked for its kind, the batch, the user, the time and the reference, in that order', () => {
    const sent = { refClientTrxId: 'another' };
    const batch = { recalled: true };
    const late = { at: ago(241 * HOUR) };
    const byOther = { ...late, userId: 'OTHER' };
    const refusals = [
      decideOn('G121', { sent, batch, earlier: setTo('SAMPLE', byOther) }),
      decideOn('G121', { sent, batch, earlier: setTo('SUPPLIED', byOther) }),
      decideOn('G121', { sent, earlier: setTo('SUPPLIED', byOther) }),
      decideOn('G121', { sent, earlier: setTo('SUPPLIED', late) }),
      decideOn('G121', { sent, earlier: setTo('SUPPLIED') }),
    ];
    expect(refusals.map(summary)).toEqual([
      'NC_PCK_06 INACTIVE SAMPLE alert',
      'NC_PCK_29 INACTIVE SUPPLIED',
      'NC_PCK_21 INACTIVE SUPPLIED alert',
      'NC_PCK_20 INACTIVE SUPPLIED alert',
      'FE_TX_05 INACTIVE SUPPLIED',
    ]);
    expect(refusals.filter(({ change }) => change)).toEqual([]);
    expect(ask('G121', { sent: { refClientTrxId: 'earlier' }, earlier: setTo('SUPPLIED') })).toBe('SUCCESS ACTIVE');
  });
});

describe('a random sequence of operations by two users', () => {
  interface ModelPack {
    kind: 'ordinary' | 'intermarket' | 'recalled';
    set?: { reason: string; userId: string; hour: number; times: number } | undefined;
  }
  interface ModelCall {
    operation: string;
    userId: string;
    version: Version;
    hour: number;
  }
  const REASON_BY_PREFIX: Record<string, string> = {
    G12: 'SUPPLIED',
    G13: 'DESTROYED',
    G14: 'EXPORTED',
    G15: 'SAMPLE',
    G16: 'FREESAMPLE',
    G17: 'LOCKED',
    G18: 'STOLEN',
  };

  /** The rules, written from the interface guide and not from the product. A ! marks an alert. */
  function model(pack: ModelPack, { operation, userId, version, hour }: ModelCall): string {
    const reason = REASON_BY_PREFIX[operation.slice(0, 3)];
    const { set } = pack;
    if (!reason) return 'SUCCESS';
    if (operation.endsWith('1')) {
      if (!set) return version === 'v4' ? 'NC_PCK_06' : 'NC_PCK_29';
      if (set.reason !== reason) return 'NC_PCK_06!';
      if (set.userId !== userId) return 'NC_PCK_21!';
      if (reason !== 'LOCKED' && hour - set.hour > 240) return 'NC_PCK_20!';
      pack.set = undefined;
      return 'SUCCESS';
    }
    if (pack.kind === 'recalled') return version === 'v4' ? 'NC_PCK_22' : 'NC_PCK_30';
    if (!set) {
      pack.set = { reason, userId, hour, times: 1 };
      return 'SUCCESS';
    }
    if (pack.kind === 'intermarket') return set.reason === reason ? 'NC_PCK_19!' : 'NC_PCK_27!';
    if (reason !== 'SUPPLIED' || set.reason !== reason || set.userId !== userId) return 'NC_PCK_22!';
    set.times += 1;
    return set.times <= 3 ? 'NC_PCK_23' : 'NC_PCK_22!';
  }

  const kinds = fc.constantFrom<ModelPack['kind'][]>('ordinary', 'ordinary', 'intermarket', 'recalled');
  const step = fc.record({
    operation: fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom('G120', 'G121') },
      { weight: 1, arbitrary: fc.constantFrom(...'G110 G130 G140 G141 G150 G151 G160 G161 G170 G171 G180'.split(' ')) },
    ),
    userId: fc.constantFrom('ME', 'ME', 'ME', 'OTHER'),
    version: fc.constantFrom<Version[]>('v4', 'v5'),
    wait: fc.constantFrom(0, 0, 0, 120),
  });

  test('follows an independent model of the rules', () => {
    const seen = new Set<string>();
    const property = fc.property(kinds, fc.array(step, { minLength: 15, maxLength: 15 }), (kind, steps) => {
      const pack: ModelPack = { kind };
      const send = trackedPack({ intermarket: kind === 'intermarket', recalled: kind === 'recalled' });
      let hour = 0;
      for (const { operation, userId, version, wait } of steps) {
        hour += wait;
        const { code, alert, reason } = send(operation, { userId, version, now: new Date(ago(-hour * HOUR)) });
        const expected = model(pack, { operation, userId, version, hour });
        expect(code + (alert ? '!' : '')).toBe(`NMVS_${expected}`);
        expect(reason).toBe(kind === 'recalled' ? 'RECALLED' : pack.set?.reason);
        seen.add(expected);
      }
    });
    fc.assert(property, { seed: 2019, numRuns: 200 });
    expect([...seen].sort().join(' ')).toBe(
      'NC_PCK_06 NC_PCK_06! NC_PCK_19! NC_PCK_20! NC_PCK_21! NC_PCK_22 NC_PCK_22! NC_PCK_23 NC_PCK_27! NC_PCK_29 NC_PCK_30 SUCCESS',
    );
  });
});
