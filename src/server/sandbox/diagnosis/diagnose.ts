import { and, eq, inArray, ne, not, type SQL } from 'drizzle-orm';
import type { Finding } from '../../../domain/diagnosis/causes.ts';
import { type BatchCode, explainPack } from '../../../domain/diagnosis/explain-pack.ts';
import { explainRequest } from '../../../domain/diagnosis/explain-request.ts';
import type { SentCode } from '../../../domain/diagnosis/sent-code.ts';
import { findOperation, isSameBatchBulk } from '../../../domain/operations.ts';
import { HIDDEN } from '../../../domain/return-codes.ts';
import type { Platform } from '../../platform/platform.ts';
import { BODY_COLUMNS, readBodies } from '../log/stored-bodies.ts';
import { batches, callBodies, callItems, calls, type diagnoses, WHOLE_CALL } from '../tables.ts';
import { type FoundLabel, findLabels } from './find-labels.ts';
import { findRepeats, mayFollowOwnChange } from './find-repeats.ts';
import { forEachWithPauses } from './with-pauses.ts';

export type Diagnosed = Omit<typeof diagnoses.$inferSelect, 'accountId' | 'causes'> & { setId?: string | undefined };
type SentItem = SentCode & { number: number; position: number; operation: string };

/** The sandbox does not know the suppliers. The likeliest country of a supplier's computers comes first. */
export type CountriesOf = (accountId: string) => Promise<string[]>;
export type Context = Platform & { countriesOf: CountriesOf };

const MOST_BULK_BATCHES = 4;
/** The user's role, or a failure of the hub. Other values would have got the same answer. */
const NOT_ABOUT_VALUES = /^NMVS_(FE_AU|TE)_/;

function isOfBulk({ operation: code }: SentItem): boolean {
  const operation = findOperation(code);
  return operation !== undefined && isSameBatchBulk(operation);
}

/** For each same-batch bulk, the batches that it may have meant: the batch that it names, or else the batches of its packs. */
async function batchesOfBulks(
  { db }: Context,
  accountId: string,
  sentItems: SentItem[],
  labels: FoundLabel[][],
): Promise<Map<number, BatchCode[]>> {
  const byCall = new Map<number, BatchCode[]>();
  for (const { number, batchId } of new Map(sentItems.filter(isOfBulk).map((each) => [each.number, each])).values()) {
    const isNamed = and(eq(batches.accountId, accountId), eq(batches.batchId, batchId?.replaceAll('\0', ' ') ?? ''));
    const named = await db
      .select()
      .from(batches)
      .where(and(isNamed, not(batches.secret)));
    const ofPacks = labels.filter((found, index) => found.length === 1 && sentItems[index]?.number === number).flat();
    const distinct = [...new Map(ofPacks.map((label) => [label.batchId, label])).values()];
    byCall.set(number, named.length > 0 ? named : distinct.slice(0, MOST_BULK_BATCHES));
  }
  return byCall;
}

async function diagnoseCodes(context: Context, accountId: string, sentItems: SentItem[]): Promise<Diagnosed[]> {
  const labels = await findLabels(context, accountId, sentItems);
  const bulkBatches = await batchesOfBulks(context, accountId, sentItems, labels);
  const countries = labels.some(({ length }) => length > 0) ? await context.countriesOf(accountId) : [];
  const diagnosed: Diagnosed[] = [];
  await forEachWithPauses(context, sentItems, (sentItem, index) => {
    const { number, position } = sentItem;
    const meant = explainPack(sentItem, labels[index] ?? [], { bulkBatches: bulkBatches.get(number), countries });
    if (!meant) return;
    const { findings, label } = meant;
    diagnosed.push({ number, position, findings, intendedSerial: label.serialNumber, setId: label.setId });
  });
  return diagnosed;
}

/** Diagnoses the refused packs among the items that `which` selects. */
export async function diagnoseItems(context: Context, accountId: string, which: SQL | undefined): Promise<Diagnosed[]> {
  const items = await context.db
    .select()
    .from(callItems)
    .where(and(eq(callItems.accountId, accountId), which, ne(callItems.outcome, 'SUCCESS')));
  // Every hidden item is compared with its label, so a diagnosis says nothing about the answer.
  const unidentified = items.filter(
    ({ state, returnCode }) => state === HIDDEN || (state === 'UNKNOWN' && !NOT_ABOUT_VALUES.test(returnCode)),
  );
  const repeats = await findRepeats(context.db, accountId, items.filter(mayFollowOwnChange));
  return [
    ...(await diagnoseCodes(context, accountId, unidentified)),
    ...[...repeats].map(([{ number, position }, finding]) => ({
      number,
      position,
      findings: [finding],
      intendedSerial: null,
    })),
  ];
}

/** Diagnoses the text of these requests. For a request that could not be read, it also diagnoses the packs. */
export async function diagnoseRequests(context: Context, accountId: string, numbers: number[]): Promise<Diagnosed[]> {
  if (numbers.length === 0) return [];
  const { db } = context;
  const { number, userId, operation, returnCode, detail } = calls;
  const rows = await db
    .select({
      number,
      userId,
      operation,
      returnCode,
      detail,
      ...BODY_COLUMNS,
      excerpt: callBodies.faultExcerpt,
    })
    .from(calls)
    .innerJoin(callBodies, and(eq(callBodies.accountId, calls.accountId), eq(callBodies.number, calls.number)))
    .where(and(eq(calls.accountId, accountId), inArray(calls.number, numbers), inArray(callBodies.number, numbers)));
  const whole: { number: number; findings: Finding[] }[] = [];
  const sentItems: SentItem[] = [];
  await forEachWithPauses(context, rows, (call) => {
    const { findings, packs } = explainRequest({
      ...call,
      userId: call.userId ?? '',
      xml: `${readBodies(call).request}${call.excerpt ?? ''}`,
    });
    if (findings.length > 0) whole.push({ number: call.number, findings });
    sentItems.push(
      ...packs.map((pack, position) => ({ ...pack, position, number: call.number, operation: call.operation })),
    );
  });
  return [
    ...whole.map((each) => ({ ...each, position: WHOLE_CALL, intendedSerial: null })),
    ...(await diagnoseCodes(context, accountId, sentItems)),
  ];
}
