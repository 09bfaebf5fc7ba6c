import { and, desc, eq } from 'drizzle-orm';
import type { StatusItem } from '../../../contract/baseline.ts';
import { FIRST_PAGE } from '../../../contract/paging.ts';
import type { SupplierCaller } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { listCalls } from '../../sandbox/log/read-log.ts';
import { findSet } from '../../sandbox/packs/pack-sets.ts';
import { findFirstUser } from '../../sandbox/users.ts';
import { findCertificate, findCertificatesOfEvidence, isListed } from '../certificates/certificates.ts';
import { findCountry } from '../site/countries.ts';
import { toTestPackage } from '../test-packs/test-package.ts';
import { type Baseline, baselineColumns, isInReviewOrCertified, ownedBy, submissionsOf } from './baseline.ts';
import { gradeBaseline } from './runs.ts';
import { baselines } from './tables.ts';
import { findUnmet } from './unmet-requirements.ts';

export async function toStatusItem(
  platform: Platform,
  caller: SupplierCaller,
  baseline: Baseline,
): Promise<StatusItem> {
  const { db, config } = platform;
  const { supplierId, certificateId } = baseline;
  const set = await findSet(db, supplierId, ['BASELINE'], baseline.setId);
  const history = await submissionsOf(db, baseline.id);
  const [newest] = history;
  const decidedAt = newest?.decisions.at(-1)?.decidedAt;
  const { iqeEndpoint: iqe, productionEndpoint: production } = await findCountry(db, baseline.country);
  // A certificate that the demo issued must not reveal the real endpoints.
  const isFromDemo =
    config.mode === 'serve' && certificateId !== null && (await findCertificate(db, certificateId)).demo;
  const revokedEvidence = history
    .filter(({ decisions }) => decisions.at(-1)?.outcome === 'REVOKED')
    .map(({ evidenceSha256 }) => evidenceSha256);
  const submitted = isInReviewOrCertified(baseline) ? newest : undefined;
  const grading = submitted?.grading ?? (await gradeBaseline(platform, baseline, set));
  const unmet = await findUnmet(db, baseline, grading, submitted?.submittedAt ?? platform.clock());
  return {
    ...baseline,
    certificationStatus: baseline.status,
    certificationInitiatedAt: baseline.createdAt,
    resultReceivedAt: decidedAt ? new Date(decidedAt) : null,
    testProtocolUploadedAt: history.at(-1)?.submittedAt ?? null,
    lastProtocolUploadedAt: newest?.submittedAt ?? null,
    protocolUploadCount: history.length,
    lastProtocolFilename: newest?.fileName ?? null,
    testProtocolStorageFilename: newest?.upload?.fileId ?? null,
    testProtocolUri: newest ? `${config.publicUrl}/api/baseline/submissions/${newest.id}/protocol` : null,
    nmvs_UserName: (await findFirstUser(db, supplierId))?.userId,
    swsUser: caller.email,
    baselineTestPackage: toTestPackage(set, config.publicUrl),
    results: (await listCalls(db, supplierId, { ...FIRST_PAGE, bodies: false }, set.id)).docs,
    grading,
    // A submission is accepted only with its answers.
    unmet: submitted ? { ...unmet, questions: [] } : unmet,
    submissions: history,
    certificateId: certificateId ?? undefined,
    revokedCertificates: await findCertificatesOfEvidence(db, supplierId, revokedEvidence),
    ...(certificateId && {
      listed: await isListed(db, certificateId),
      endpoints: isFromDemo ? undefined : { iqe, production },
    }),
  };
}

export async function listStatusItems(platform: Platform, caller: SupplierCaller): Promise<StatusItem[]> {
  const rows = await platform.db
    .select(baselineColumns)
    .from(baselines)
    .where(and(ownedBy(caller), eq(baselines.country, caller.country)))
    .orderBy(desc(baselines.createdAt));
  const items: StatusItem[] = [];
  // The items are read one by one. Otherwise a long list would queue thousands of statements and delay other users.
  for (const baseline of rows) items.push(await toStatusItem(platform, caller, baseline));
  return items;
}
