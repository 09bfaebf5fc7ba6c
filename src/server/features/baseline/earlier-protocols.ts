import { and, desc, eq, type SQL } from 'drizzle-orm';
import type { ProtocolDraft } from '../../../contract/baseline.ts';
import type { Protocol } from '../../../contract/protocol.ts';
import type { Db } from '../../platform/database/database.ts';
import { countries } from '../site/tables.ts';
import { type Baseline, ownedBy, type Submission, withFlag } from './baseline.ts';
import { carryAnswers, carryOver } from './carry-over.ts';
import { answersOf, type Evidence, readEvidence } from './evidence.ts';
import { baselines, submissions } from './tables.ts';

interface Earlier {
  submission: Submission;
  evidence: Evidence;
  origin: ProtocolDraft['carriedFrom'][number];
}

/** The baseline's own newest matching submission, or else the newest one of its product. */
async function findEarlier(db: Db, baseline: Baseline, matches: SQL): Promise<Earlier | undefined> {
  const [row] = await db
    .select({ submissions, productVersion: baselines.productVersion, countryName: countries.name })
    .from(submissions)
    .innerJoin(baselines, eq(baselines.id, submissions.baselineId))
    .innerJoin(countries, eq(countries.code, baselines.country))
    .where(and(ownedBy(baseline), eq(baselines.productName, baseline.productName), matches))
    .orderBy(desc(eq(baselines.id, baseline.id)), desc(submissions.submittedAt), desc(submissions.number))
    .limit(1);
  if (!row) return undefined;
  const { productVersion, countryName } = row;
  const submission = withFlag(row.submissions);
  const evidence = await readEvidence(db, submission);
  return { submission, evidence, origin: { productVersion, countryName, submittedAt: evidence.submittedAt } };
}

/**
 * The text comes from the last online protocol. That may be of a country with other questions, so the answers come
 * first from the last submission in this country.
 */
export async function withEarlierText(
  db: Db,
  baseline: Baseline,
  untouched: Protocol,
): Promise<Pick<ProtocolDraft, 'protocol' | 'carriedFrom'>> {
  const online = await findEarlier(db, baseline, eq(submissions.kind, 'ONLINE'));
  const local = untouched.answers?.length
    ? await findEarlier(db, baseline, eq(baselines.country, baseline.country))
    : undefined;
  const answered = carryAnswers(untouched, local ? answersOf(local.evidence) : []);
  const protocol = online?.evidence.protocol
    ? carryOver(answered, {
        protocol: online.evidence.protocol,
        contactFromProfile: online.submission.contactFromProfile,
        isOfSameBaseline: online.submission.baselineId === baseline.id,
      })
    : answered;
  const isSecondSource =
    local?.submission.id !== online?.submission.id && answered.answers?.some(({ answer }) => answer);
  return { protocol, carriedFrom: [online, isSecondSource ? local : undefined].flatMap((used) => used?.origin ?? []) };
}
