import type { Version } from '../operations.ts';
import type { CheckName } from './names.ts';

/** What a country asks of a baseline. A baseline keeps a copy of the requirements that it started under. */
export interface Requirements {
  checks: CheckName[];
  /** `endsOn` is the last day (UTC, YYYY-MM-DD) on which the version is accepted. */
  interfaceVersions: { version: Version; endsOn?: string | undefined }[];
  questions: { id: string; text: string; required: boolean }[];
}

export const DEFAULT_REQUIREMENTS: Requirements = {
  checks: ['ANSWERS'],
  interfaceVersions: [{ version: 'v5' }, { version: 'v4' }],
  questions: [],
};

export interface UnmetRequirements {
  /** The required checks that have not passed. */
  checks: CheckName[];
  /** The versions that the run used, and that the country does not accept. */
  interfaceVersions: Version[];
}

/** A baseline from before the checks has no requirements. */
export function unmetRequirements(
  requirements: Requirements | null,
  run: { checks: { check: CheckName; verdict: string }[]; interfaceVersions: Version[] },
  at: Date,
): UnmetRequirements {
  if (!requirements) return { checks: [], interfaceVersions: [] };
  const day = at.toISOString().slice(0, 10);
  const hasPassed = (name: CheckName): boolean =>
    run.checks.some(({ check, verdict }) => check === name && verdict === 'PASSED');
  const isAccepted = (used: Version): boolean =>
    requirements.interfaceVersions.some(({ version, endsOn = day }) => version === used && day <= endsOn);
  return {
    checks: requirements.checks.filter((name) => !hasPassed(name)),
    interfaceVersions: run.interfaceVersions.filter((version) => !isAccepted(version)),
  };
}
