import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  date,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { ActiveFault, Condition, HubFailure } from '../../contract/conditions.ts';
import type { ActivityArea } from '../../contract/vocabulary.ts';
import type { GradedItem, UsedCredentials } from '../../domain/baseline/grade.ts';
import type { Plan } from '../../domain/baseline/plan.ts';
import type { CheckPlans } from '../../domain/checks/all-checks.ts';
import type { PackFault } from '../../domain/checks/check.ts';
import type { WatchingRun } from '../../domain/checks/credentials-watch.ts';
import type { CheckName } from '../../domain/checks/names.ts';
import type { Decommissioning } from '../../domain/decide.ts';
import type { Cause, Finding } from '../../domain/diagnosis/causes.ts';
import type { PackState, Reason, Role, Version } from '../../domain/operations.ts';
import type { Hidden, LoggedOutcome, Outcome, ReturnCode } from '../../domain/return-codes.ts';
import type { Scenario } from '../../domain/scenarios.ts';
import type { VersionsInUse } from '../../domain/versions-in-use.ts';
import { bytes, id, time } from '../platform/database/columns.ts';

const callNumber = () => bigint({ mode: 'number' }).notNull();

/** The conditions that can be set for a whole account, or for one user alone. */
const conditionColumns = () => ({
  fault: jsonb().$type<ActiveFault>(),
  bulkDelayMs: integer(),
  hubFailure: text().$type<HubFailure>(),
  /** The packs that a condition has moved past the undo limit. Each pack's own row says whether this is still so. */
  agedSerials: jsonb().$type<string[]>().notNull().default([]),
});

/** Has the same ID as its supplier. Lock this row before changing the account's users, packs or log. */
export const sandboxAccounts = pgTable('sandbox_accounts', {
  id: uuid().primaryKey(),
  lastCallNumber: callNumber().default(0),
  suspended: boolean().notNull().default(false),
  ...conditionColumns(),
  /** A job exists for that part of the account's diagnosis queue. */
  diagnosingCalls: boolean().notNull().default(false),
  diagnosingBulks: boolean().notNull().default(false),
  /** These three are about the calls of the supplier's own software. They outlast the log. */
  firstCallAt: time(),
  lastCallAt: time(),
  versionsInUse: jsonb().$type<VersionsInUse>().notNull().default({}),
});

const account = () =>
  uuid()
    .notNull()
    .references(() => sandboxAccounts.id, { onDelete: 'cascade' });

export const sandboxUsers = pgTable(
  'sandbox_users',
  {
    userId: text().primaryKey(),
    accountId: account(),
    sandbox: text().notNull().default('1'),
    name: text().notNull(),
    /** The user that was requested and mailed. It lasts as long as its account. */
    isFirst: boolean().notNull().default(false),
    /** After this time the user counts as deleted, even before a job has removed it. */
    expiresAt: time(),
    role: text().$type<Role>().notNull().default('ALL'),
    passwordHash: text().notNull(),
    earlierPasswordHashes: jsonb().$type<string[]>().notNull().default([]),
    passwordExpiresAt: time().notNull(),
    /** Set while a condition has moved the expiry, like a certificate's `realExpiresAt`. */
    realPasswordExpiresAt: time(),
    /** The time of the last G445. */
    passwordChangedAt: time(),
    /** The number of the G445 that set the present password. Null if the portal made it. */
    passwordFromCall: bigint({ mode: 'number' }),
    /** The runs whose CREDENTIALS check waits for calls of this user. */
    watchingRuns: jsonb().$type<WatchingRun[]>().notNull().default([]),
    wrongPasswords: integer().notNull().default(0),
    tanHash: text(),
    termsVersion: integer().notNull().default(1),
    termsStartedAt: time().notNull(),
    acceptedTermsVersion: integer().notNull(),
    ...conditionColumns(),
    /** The batches that only this user sees as recalled. */
    recalledBatches: jsonb().$type<string[]>().notNull().default([]),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.accountId), uniqueIndex('sandbox_users_first').on(table.accountId).where(sql`is_first`)],
);

export const clientCertificates = pgTable(
  'client_certificates',
  {
    fingerprint: text().primaryKey(),
    userId: text()
      .notNull()
      .references(() => sandboxUsers.userId, { onDelete: 'cascade' }),
    expiresAt: time().notNull(),
    realExpiresAt: time(),
    replaced: boolean().notNull().default(false),
    /** A successor from G615. It replaces the user's other certificates only when it is first used. */
    awaitsFirstUse: boolean().notNull().default(false),
    /** The number of the G615 that handed it over. Null if the portal did. */
    fromCall: bigint({ mode: 'number' }),
  },
  (table) => [index().on(table.userId)],
);

export type SetKind = 'STANDARD' | 'BASELINE' | 'PRACTICE';

export const packSets = pgTable(
  'pack_sets',
  {
    id: id(),
    accountId: account(),
    kind: text().$type<SetKind>().notNull(),
    /** A large set is written and removed in many short transactions; only a READY one exists for its owner. */
    stage: text().$type<'FILLING' | 'READY' | 'DELETED'>().notNull(),
    name: text().notNull(),
    description: text().notNull(),
    productName: text().notNull(),
    productVersion: text().notNull(),
    endCustomers: jsonb().$type<ActivityArea[]>().notNull(),
    /** These two are set for a baseline or a practice run. */
    country: text(),
    plan: jsonb().$type<Plan>(),
    /** Null for a standard set, and for a run from before the checks. It holds secrets. */
    checks: jsonb().$type<CheckPlans>(),
    /** Rises with every change of `plan` or `checks`. */
    revision: integer().notNull().default(0),
    /** All rows of the set in `packs`. `checkPacks` of them belong to checks. */
    totalPacks: integer().notNull(),
    checkPacks: integer().notNull().default(0),
    /** The person who created it, or whose API token did. That person may have left. */
    createdBy: uuid(),
    madeByToken: boolean().notNull().default(false),
    downloadedAt: time(),
    /** When a practice run became the set of a baseline. */
    promotedAt: time(),
    createdAt: time().notNull(),
  },
  (table) => [index().on(table.accountId, table.createdAt)],
);

export const batches = pgTable(
  'batches',
  {
    accountId: account(),
    scheme: text().$type<'GTIN' | 'PPN'>().notNull().default('GTIN'),
    productCode: text().notNull(),
    nhrn: text(),
    batchId: text().notNull(),
    setId: uuid().notNull(),
    expiryDate: text().notNull(),
    recalled: boolean().notNull(),
    recalledOnRequest: boolean().notNull().default(false),
    withdrawn: boolean().notNull(),
    intermarket: boolean().notNull(),
    /** It is the batch of a secret pack, so its values tell that pack's state. */
    secret: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.productCode, table.batchId] }),
    index().on(table.accountId, table.batchId),
  ],
);

// The tables below grow by thousands of rows a second. They have no foreign keys, because each would cost a look-up for every row.

/** Product, batch and expiry are those printed on the label, which may be wrong on purpose. */
export const packs = pgTable(
  'packs',
  {
    accountId: uuid().notNull(),
    serialNumber: text().notNull(),
    setId: uuid().notNull(),
    position: integer().notNull(),
    scenario: text().$type<Scenario>().notNull(),
    productCode: text().notNull(),
    batchId: text().notNull(),
    expiryDate: text().notNull(),
    /** The batch under which the system knows this serial; null for a forged pack. */
    heldBatchId: text(),
    decommissioning: jsonb().$type<Decommissioning>(),
    /** The check that this pack belongs to. */
    check: text().$type<CheckName>(),
    fault: jsonb().$type<PackFault>(),
    /** The portal must not tell the supplier its state, or the answers that it got. */
    secret: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.serialNumber] }), unique().on(table.setId, table.position)],
);

export const calls = pgTable(
  'calls',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    nmvsTrxId: text().notNull(),
    at: time().notNull(),
    /** The user that the call belongs to, which may no longer exist. It is null only in an account that is being erased. */
    userId: text(),
    version: text().$type<Version>().notNull(),
    /** Empty where the request named no known operation. */
    operation: text().notNull(),
    clientTrxId: text().notNull(),
    softwareName: text(),
    softwareVersion: text(),
    subUserId: text(),
    /** The portal sent it for the supplier. Such a call is never in the log of a baseline or a practice run. */
    sentByPortal: boolean().notNull().default(false),
    returnCode: text().$type<ReturnCode | Hidden>().notNull(),
    outcome: text().$type<LoggedOutcome>().notNull(),
    /** What was wrong with a request that was refused as XML. */
    detail: text(),
    /** Only for a call that did not succeed. It is the same for requests that differ only in their transaction id. */
    requestDigest: text(),
    itemCount: integer().notNull(),
    /** The first packs of a call that has no items (yet): a bulk, or a call that was refused as a whole. */
    sentPacks: jsonb().$type<GradedItem[]>(),
    /** The bulk whose result was asked for. */
    bulkNumber: bigint({ mode: 'number' }),
    conditions: jsonb().$type<Condition[]>(),
    /** Only for a call that a CREDENTIALS check was waiting for. */
    usedCredentials: jsonb().$type<UsedCredentials>(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.number] }),
    index().on(table.accountId, table.clientTrxId),
    index('calls_sent_by_portal').on(table.accountId, table.number).where(sql`sent_by_portal`),
  ],
);

/** As bytes, since one NUL in a text column would fail a whole group of calls. */
export const callBodies = pgTable(
  'call_bodies',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    /** A row has either these two, or both of them in `compressed`. Read them through `readBodies`. */
    request: bytes(),
    response: bytes(),
    compressed: bytes(),
    /** The real response, while it holds the answer of a secret pack. `response` then holds only a note. */
    hiddenResponse: bytes(),
    /** The text around an error that lies beyond the stored part of the request. */
    faultExcerpt: bytes(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.number] })],
);

export const callItems = pgTable(
  'call_items',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    position: integer().notNull(),
    operation: text().notNull(),
    /** As it was sent. Items from format 1 have none. */
    scheme: text(),
    productCode: text().notNull(),
    batchId: text(),
    expiryDate: text(),
    serialNumber: text().notNull(),
    /** Only an item of a mixed bulk has one of its own. */
    clientTrxId: text(),
    returnCode: text().$type<ReturnCode | Hidden>().notNull(),
    outcome: text().$type<LoggedOutcome>().notNull(),
    state: text().$type<PackState | Hidden>().notNull(),
    reason: text().$type<Reason>(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.number, table.position] }),
    index().on(table.accountId, table.serialNumber, table.number),
    index('call_items_client_trx_id')
      .on(table.accountId, table.clientTrxId.op('text_pattern_ops'))
      .where(sql`client_trx_id is not null`),
  ],
);

/** The packs of a call that was refused as a whole, and so has no items. Of a bulk, these are the first 1,000. */
export const unansweredPacks = pgTable(
  'unanswered_packs',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    position: integer().notNull(),
    operation: text().notNull(),
    productCode: text().notNull(),
    batchId: text(),
    expiryDate: text(),
    serialNumber: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.number, table.position] }),
    index().on(table.accountId, table.serialNumber, table.number),
  ],
);

export interface ItemAnswer {
  returnCode: ReturnCode;
  outcome: Outcome;
  state: PackState;
  reason: Reason | null;
}

/** The answers of secret packs. The log's other tables hold `HIDDEN` in their place, so no reader has to hide anything. */
export const hiddenAnswers = pgTable(
  'hidden_answers',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    position: integer().notNull(),
    serialNumber: text().notNull(),
    /** Null if the call has no item for the pack, and only its response tells the state, as a bulk's result does. */
    answer: jsonb().$type<ItemAnswer>(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.number, table.position] }),
    index().on(table.accountId, table.serialNumber),
  ],
);

export const callSets = pgTable(
  'call_sets',
  { accountId: uuid().notNull(), setId: uuid().notNull(), number: callNumber() },
  (table) => [primaryKey({ columns: [table.setId, table.number] }), index().on(table.accountId, table.number)],
);

export const ALL_USERS = '';

/** How many calls of one kind a block of numbers holds in a log. Deleting calls does not change the first and last values. */
export const callTallies = pgTable(
  'call_tallies',
  {
    accountId: account(),
    /** A set's ID, or the account's ID for the log of all calls. */
    logId: uuid().notNull(),
    /** Each call is counted twice: for its user, and for `ALL_USERS`. */
    userId: text().notNull().default(ALL_USERS),
    block: integer().notNull(),
    operation: text().notNull(),
    outcome: text().$type<LoggedOutcome>().notNull(),
    count: integer().notNull(),
    firstNumber: callNumber(),
    lastNumber: callNumber(),
    firstAt: time().notNull(),
    lastAt: time().notNull(),
  },
  (table) => [
    primaryKey({
      name: 'call_tallies_pk',
      columns: [table.logId, table.userId, table.block, table.operation, table.outcome],
    }),
    index().on(table.accountId),
  ],
);

/** How often a supplier's own software got a return code, or made a mistake with a known cause, on one day (UTC). */
export const dailyFailures = pgTable(
  'daily_failures',
  {
    accountId: account(),
    day: date().notNull(),
    kind: text().$type<'CODE' | 'CAUSE'>().notNull(),
    name: text().notNull(),
    count: bigint({ mode: 'number' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.day, table.kind, table.name] }), index().on(table.day)],
);

/** What waits for a diagnosis: a single call's pack, a request's text, or a chunk of a bulk. */
export const diagnosisQueue = pgTable(
  'diagnosis_queue',
  {
    accountId: uuid().notNull(),
    subject: text().$type<'PACK' | 'REQUEST' | 'CHUNK'>().notNull(),
    firstPosition: integer().notNull(),
    number: callNumber(),
  },
  (table) => [
    primaryKey({
      name: 'diagnosis_queue_pk',
      columns: [table.accountId, table.subject, table.firstPosition, table.number],
    }),
  ],
);

/** The position of a diagnosis that is about a request, and not one of its packs. */
export const WHOLE_CALL = -1;

export const diagnoses = pgTable(
  'diagnoses',
  {
    accountId: uuid().notNull(),
    number: callNumber(),
    position: integer().notNull(),
    causes: jsonb().$type<Cause[]>().notNull(),
    /** Not jsonb, which cannot hold the NUL that a scanner may have sent. */
    findings: json().$type<Finding[]>().notNull(),
    intendedSerial: text(),
  },
  (table) => [
    primaryKey({ columns: [table.accountId, table.number, table.position] }),
    index().on(table.accountId, table.intendedSerial, table.number),
  ],
);

export const bulks = pgTable(
  'bulks',
  {
    id: uuid().notNull().unique(),
    accountId: account(),
    number: callNumber(),
    ticket: text().notNull(),
    userId: text().notNull(),
    role: text().$type<Role>().notNull(),
    operation: text().notNull(),
    version: text().$type<Version>().notNull(),
    total: integer().notNull(),
    /** The cursor. It is committed with the items that it counts, so a crash repeats nothing. */
    processed: integer().notNull().default(0),
    failed: integer().notNull().default(0),
    /** The processed items whose answers are hidden. `failed` does not count them. */
    hidden: integer().notNull().default(0),
    fetched: boolean().notNull().default(false),
    /** A condition delays the result until this time. */
    heldUntil: time(),
    /** The same for the fault of one of its packs. Ending the conditions does not end it. */
    heldByPackUntil: time(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.number] })],
);

/** A bulk's requests and, once decided, their results, as gzipped JSON. */
export const bulkChunks = pgTable(
  'bulk_chunks',
  {
    bulkId: uuid().notNull(),
    firstPosition: integer().notNull(),
    content: bytes().notNull(),
    storedAt: time().notNull(),
  },
  (table) => [primaryKey({ columns: [table.bulkId, table.firstPosition] })],
);
