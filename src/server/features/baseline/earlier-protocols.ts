import { and, desc, eq, ne, type SQL } from 'drizzle-orm';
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

const countOpenQuestions = ({ answers = [] }: Protocol): number => answers.filter(({ answer }) => !answer).length;

/**
 * The text comes from the last online protocol. That may be of a country with other questions, so the answers come
 * first from the last submission in this country, and then from the last one elsewhere. An upload has answers too.
 */
export async function withEarlierText(
  db: Db,
  baseline: Baseline,
  untouched: Protocol,
  userId: string,
): Promise<Pick<ProtocolDraft, 'protocol' | 'carriedFrom'>> {
  const online = await findEarlier(db, baseline, eq(submissions.kind, 'ONLINE'));
  const sources = online ? [online] : [];
  let answered = untouched;
  for (const place of [eq(baselines.country, baseline.country), ne(baselines.country, baseline.country)]) {
    const open = countOpenQuestions(answered);
    const earlier = open > 0 ? await findEarlier(db, baseline, place) : undefined;
    if (!earlier) continue;
    answered = carryAnswers(answered, answersOf(earlier.evidence));
    if (countOpenQuestions(answered) < open && earlier.submission.id !== online?.submission.id) sources.push(earlier);
  }
  const protocol = online?.evidence.protocol
    ? carryOver(answered, {
        protocol: online.evidence.protocol,
        contactFromProfile: online.submission.contactFromProfile,
        isOfSamePerson: online.submission.submitterId === userId,
        isOfSameBaseline: online.submission.baselineId === baseline.id,
      })
    : answered;
  return { protocol, carriedFrom: sources.map(({ origin }) => origin) };
}
