import { citedCalls, type RunGrading } from '../../../domain/checks/all-checks.ts';
import { acceptedVersions, type UnmetRequirements, unmetRequirements } from '../../../domain/checks/requirements.ts';
import { VERSIONS } from '../../../domain/operations.ts';
import type { Db } from '../../platform/database/database.ts';
import { findCallVersions } from '../../sandbox/log/call-versions.ts';
import type { Baseline } from './baseline.ts';

/** Answers are given only with a submission, so every required question is among what is missing. */
export async function findUnmet(
  db: Db,
  { supplierId, requirements }: Pick<Baseline, 'supplierId' | 'requirements'>,
  grading: RunGrading,
  at: Date,
): Promise<UnmetRequirements> {
  const refusesAVersion = requirements && acceptedVersions(requirements, at).length < VERSIONS.length;
  const calls = refusesAVersion ? await findCallVersions(db, supplierId, citedCalls(grading)) : [];
  return unmetRequirements(requirements, { grading, calls }, at);
}
