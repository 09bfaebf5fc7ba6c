import { Readable } from 'node:stream';
import { and, eq } from 'drizzle-orm';
import type { TestResult } from '../../../contract/call-log.ts';
import { csvText } from '../../platform/formats/csv.ts';
import type { FileAnswer } from '../../platform/http/endpoint.ts';
import type { OneAtATime } from '../../platform/one-at-a-time.ts';
import { ofCalls } from '../../sandbox/log/of-calls.ts';
import { allCalls, type Log, type LoggedCall } from '../../sandbox/log/page-calls.ts';
import { toResults } from '../../sandbox/log/read-log.ts';
import { callItems } from '../../sandbox/tables.ts';

type FirstPack = Partial<Record<'productCode' | 'batchId' | 'expiryDate' | 'serialNumber', string | null>>;

const COLUMNS: Record<string, (call: TestResult, pack: FirstPack) => string | number | null | undefined> = {
  'Time (UTC)': ({ startDate }) => startDate.toISOString(),
  NMVSTrxId: ({ nmvsTrxId }) => nmvsTrxId,
  ClientTrxId: ({ extTrxId }) => extTrxId,
  'User ID': ({ userId }) => userId,
  SubUserId: ({ subUserId }) => subUserId,
  Operation: ({ businessProcessId }) => businessProcessId,
  'Interface version': ({ version }) => version,
  'Return code': ({ returnCode }) => returnCode,
  Outcome: ({ outcome }) => outcome,
  'Alert id': ({ alertId }) => alertId,
  Description: ({ description }) => description,
  Cause: ({ diagnosis }) => diagnosis?.faults.map(({ cause }) => cause).join(' '),
  Diagnosis: ({ diagnosis }) => diagnosis?.message,
  Packs: ({ itemCount }) => itemCount,
  'First product code': (_, { productCode }) => productCode,
  'First batch': (_, { batchId }) => batchId,
  'First expiry date': (_, { expiryDate }) => expiryDate,
  'First serial number': (_, { serialNumber }) => serialNumber,
  Software: ({ softwareName }) => softwareName,
  'Software version': ({ softwareVersion }) => softwareVersion,
  'Test sets': ({ testSets }) => testSets.map(({ name }) => name).join(', '),
  Conditions: ({ conditions }) => conditions?.join(' '),
  'Sent by': ({ sentByPortal }) => (sentByPortal ? 'portal' : 'software'),
};

async function toRows({ db, accountId }: Log, page: LoggedCall[]): Promise<string[][]> {
  const numbers = page.map(({ number }) => number);
  const items = await db
    .select()
    .from(callItems)
    .where(and(ofCalls(callItems, accountId, numbers), eq(callItems.position, 0)));
  const firstPacks = new Map(items.map((item) => [item.number, item]));
  return (await toResults(db, accountId, page, false)).map((result, index) => {
    const { number, sentPacks } = page[index] as LoggedCall;
    const pack = firstPacks.get(number) ?? sentPacks?.[0] ?? {};
    return Object.values(COLUMNS).map((cell) => String(cell(result, pack) ?? ''));
  });
}

async function* logTable(log: Log, suppliers: OneAtATime): AsyncGenerator<string[][]> {
  yield [Object.keys(COLUMNS)];
  const pages = allCalls(log);
  for (;;) {
    const rows = await suppliers.run(log.accountId, async () => {
      const { done, value } = await pages.next();
      return done ? undefined : toRows(log, value);
    });
    if (!rows) return;
    yield rows;
  }
}

/** Each page takes its turn among the supplier's other queries of the log. */
export function logAsCsv(log: Log, suppliers: OneAtATime): FileAnswer {
  const content = Readable.from(csvText(logTable(log, suppliers), { bom: true }));
  return { name: 'sandbox-calls.csv', type: 'text/csv; charset=utf-8', content };
}
