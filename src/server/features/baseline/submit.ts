import { randomUUID } from 'node:crypto';
import { fullName } from '../../../contract/company.ts';
import { ApiError, invalidInput } from '../../../contract/errors.ts';
import { type CountryAnswer, type Protocol, protocolSchema } from '../../../contract/protocol.ts';
import { casesOf } from '../../../domain/baseline/plan.ts';
import { NO_CHECKS } from '../../../domain/checks/describe-checks.ts';
import { sha256 } from '../../platform/crypto/secrets.ts';
import { storeFile } from '../../platform/database/stored-files.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Block } from '../../platform/mail/blocks.ts';
import type { Platform } from '../../platform/platform.ts';
import { revisionOf } from '../../platform/revision.ts';
import { accountOfUser } from '../accounts/account.ts';
import { recordActivity } from '../accounts/record-activity.ts';
import { type Country, findCountry } from '../site/countries.ts';
import { mailReviewers } from '../staff/mail-reviewers.ts';
import { readUpload, type Upload } from '../uploads/read-upload.ts';
import {
  type Baseline,
  findBaseline,
  lockBaseline,
  ownedBy,
  type Submission,
  submissionsOf,
  updateBaseline,
} from './baseline.ts';
import { fieldsFromProfile } from './carry-over.ts';
import { checkAnswers } from './country-answers.ts';
import { assertSameRun, type Evidence, readRun, revisionOfRun, toEvidence } from './evidence.ts';
import { assertUploadQuota } from './quotas.ts';
import { freezeScreenshots, lockScreenshotsOfRun } from './screenshots.ts';
import { submissions } from './tables.ts';
import { warningsOf } from './warnings.ts';

type UploadedProtocol = Upload & { answers: CountryAnswer[] | undefined };

const PROTOCOL_FILES = { extensions: ['pdf', 'docx', 'odt'], description: 'PDF, DOCX or ODT', defaultName: 'protocol' };
const MAX_SUBMISSIONS = 50;

function assertOpen({ status }: Baseline, history: Submission[], isOnline: boolean): void {
  if (status === 'CERTIFIED') throw new ApiError(409, 'This baseline is already certified.');
  if (history.length >= MAX_SUBMISSIONS)
    throw new ApiError(
      409,
      `A baseline can have at most ${MAX_SUBMISSIONS} submissions. Start a new baseline for a new version of the product.`,
    );
  if (isOnline && status === 'CERTIFICATION_REQUESTED' && history[0]?.kind === 'ONLINE') {
    throw new ApiError(409, 'The online protocol has been submitted, and cannot be edited while it is in review.');
  }
}

function assertComplete(protocol: Protocol, { plan }: Evidence, { chapter8Required, name }: Country): void {
  const cases = casesOf(plan).sort().join(', ');
  const covers = (entries: { testCase: string }[]): boolean =>
    entries
      .map(({ testCase }) => testCase)
      .sort()
      .join(', ') === cases;
  if (!covers(protocol.results)) throw invalidInput({ results: `Give one result for each of ${cases}.` });
  if ((chapter8Required || protocol.appendix.length > 0) && !covers(protocol.appendix)) {
    throw invalidInput({
      appendix: `${chapter8Required ? `${name} requires chapter 8. ` : ''}Give one entry for each of ${cases}.`,
    });
  }
  const { error } = protocolSchema(chapter8Required).safeParse(protocol);
  if (error) throw invalidInput(Object.fromEntries(error.issues.map(({ path, message }) => [path.join('.'), message])));
}

function summaryForReviewers(evidence: Evidence): Block[] {
  const { supplier, productName, productVersion, grading } = evidence;
  const { unmet, disagreements } = warningsOf(evidence);
  const checks = grading.checks.map((grade): [string, string] => [
    `Check ${grade.check}`,
    `${grade.verdict.toLowerCase()} (${grade.required ? 'required' : 'optional'})`,
  ]);
  return [
    `${supplier} has submitted the baseline test of ${productName} ${productVersion}. The log’s verdict on the test cases is: ${grading.verdict.toLowerCase()}.`,
    checks.length > 0 ? { facts: checks } : NO_CHECKS,
    ...unmet,
    ...disagreements,
  ];
}

/** Stores the protocol, the verdicts and their calls as one evidence file, and notifies the country's reviewers. */
export async function submit(
  platform: Platform,
  caller: SupplierCaller,
  statusId: string,
  given: { protocol?: Protocol; revision?: string | undefined; upload?: UploadedProtocol },
): Promise<Baseline> {
  const { protocol = null, revision, upload } = given;
  const { config, db, transact } = platform;
  const run = await readRun(platform, await findBaseline(db, ownedBy(caller), statusId), true);
  return transact(async (transaction) => {
    const { tx, now } = transaction;
    const baseline = await lockBaseline(tx, ownedBy(caller), statusId);
    const history = await submissionsOf(tx, baseline.id);
    assertOpen(baseline, history, protocol !== null);
    await assertSameRun(tx, baseline, run.set);
    if (revisionOf(baseline.requirements) !== revisionOf(run.requirements))
      throw new ApiError(409, 'The requirements of this baseline have just changed. Check them, and submit again.');
    if (revision !== undefined && revision !== revisionOfRun(run))
      throw new ApiError(409, 'The results in the log have just changed. Check the results, and submit again.');
    const account = await accountOfUser(tx, caller.userId);
    const supplier = account.supplier.companyName;
    const country = await findCountry(tx, baseline.country);
    const answers = checkAnswers(baseline.requirements, (protocol ?? upload)?.answers);
    const uploaded = upload ? { fileName: upload.fileName, sha256: sha256(upload.content), answers } : null;
    const screenshots = await lockScreenshotsOfRun(tx, run.set);
    const evidence = toEvidence(baseline, run, {
      supplier,
      submittedAt: now.toISOString(),
      protocol: protocol && { ...protocol, answers },
      upload: uploaded,
      screenshots,
    });
    if (protocol) assertComplete(protocol, evidence, country);
    const frozen = Buffer.from(`${JSON.stringify(evidence, null, 2)}\n`);
    const number = history.length + 1;
    const id = randomUUID();
    await tx.insert(submissions).values({
      id,
      baselineId: baseline.id,
      number,
      setId: baseline.setId,
      setRevision: run.set.revision,
      kind: upload ? 'UPLOAD' : 'ONLINE',
      fileName: upload?.fileName ?? `baseline-protocol-${number}.pdf`,
      upload: upload && { fileId: await storeFile(tx, upload.content), type: upload.type },
      scanLabels: upload?.scanLabels,
      grading: evidence.grading,
      evidenceFileId: await storeFile(tx, frozen),
      evidenceSha256: sha256(frozen),
      contactFromProfile: protocol && fieldsFromProfile(protocol, account),
      submittedAt: now,
      submittedBy: fullName(account.user),
      submitterId: caller.userId,
    });
    await freezeScreenshots(tx, id, screenshots);
    await mailReviewers(transaction, country.code, `A baseline test for ${country.name} is waiting for review`, [
      ...summaryForReviewers(evidence),
      { button: 'Review the submission', url: `${config.publicUrl}/console/baselines/${baseline.id}` },
    ]);
    recordActivity(transaction, caller, 'baseline.submitted', { number, country: country.code }, baseline.id);
    return updateBaseline(transaction, baseline, { status: 'CERTIFICATION_REQUESTED' });
  });
}

export async function submitUpload(
  platform: Platform,
  caller: SupplierCaller,
  statusId: string,
  file: File,
  answers: CountryAnswer[] | undefined,
): Promise<Baseline> {
  await findBaseline(platform.db, ownedBy(caller), statusId);
  if (platform.config.rateLimits) await assertUploadQuota(platform.db, caller.supplierId, file.size);
  return submit(platform, caller, statusId, {
    upload: { ...(await readUpload(platform, file, PROTOCOL_FILES)), answers },
  });
}
