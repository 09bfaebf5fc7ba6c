import { eq } from 'drizzle-orm';
import { ApiError, found, invalidInput } from '../../../contract/errors.ts';
import type { RequirementsToSave } from '../../../contract/requirements.ts';
import { CHECKS } from '../../../domain/checks/names.ts';
import {
  acceptedVersions,
  describeQuestion,
  describeVersions,
  lastAcceptedDay,
  type Requirements,
} from '../../../domain/checks/requirements.ts';
import { formatDay } from '../../../domain/time.ts';
import type { StaffCaller } from '../../platform/http/endpoint.ts';
import { refuseIfChanged, revisionOf } from '../../platform/revision.ts';
import type { Transaction } from '../../platform/transact.ts';
import { isCountryOf } from './countries.ts';
import { countries } from './tables.ts';

export function mayEditRequirements({ role, editsRequirementsOf }: StaffCaller, code: string): boolean {
  return role === 'ADMIN' || editsRequirementsOf.includes(code);
}

/** A question's id comes from its text. An answer is then carried over only to the same question, in any country. */
function toRequirements({ checks, interfaceVersions, questions }: RequirementsToSave): Requirements {
  return {
    checks: CHECKS.filter((check) => checks.includes(check)),
    interfaceVersions: interfaceVersions.toSorted((a, b) => a.version.localeCompare(b.version)),
    questions: questions.map(({ text, required }) => ({ id: revisionOf(text), text, required })),
  };
}

function assertUsable(requirements: Requirements, allVersionsMayEnd: boolean, now: Date): void {
  if (acceptedVersions(requirements, now).length === 0)
    throw invalidInput({
      interfaceVersions:
        'The end date of every accepted version has passed, so no baseline could meet the requirements.',
    });
  const lastDay = lastAcceptedDay(requirements);
  if (lastDay && !allVersionsMayEnd)
    throw invalidInput({
      allVersionsMayEnd: `No interface version would be accepted after ${formatDay(lastDay)}. Confirm this, or remove an end date.`,
    });
}

/** The audit trail is read by people, so it gets the requirements in words. */
function inWords(requirements: Requirements): Record<string, string> {
  return {
    checks: requirements.checks.join(', ') || 'none',
    versions: describeVersions(requirements),
    questions: requirements.questions.map((question) => `“${describeQuestion(question)}”`).join(', ') || 'none',
  };
}

function describeChanges(before: Requirements, after: Requirements): Record<string, string> {
  const earlier = inWords(before);
  return Object.fromEntries(
    Object.entries(inWords(after))
      .filter(([name, text]) => text !== earlier[name])
      .map(([name, text]) => [name, `${text} (before: ${earlier[name]})`]),
  );
}

export async function changeRequirements(
  { tx, now, audit, publish }: Transaction,
  caller: StaffCaller,
  code: string,
  given: RequirementsToSave,
): Promise<void> {
  const isThis = eq(countries.code, code);
  const rows = isCountryOf(caller, code) ? await tx.select().from(countries).where(isThis).for('no key update') : [];
  const stored = found(rows[0], 'Country');
  if (!mayEditRequirements(caller, code))
    throw new ApiError(
      403,
      `You may not edit the requirements of ${stored.name}. Ask an administrator for this right.`,
    );
  refuseIfChanged(given.revision, revisionOf(stored.requirements));
  const requirements = toRequirements(given);
  assertUsable(requirements, given.allVersionsMayEnd, now);
  await tx.update(countries).set({ requirements, updatedAt: now }).where(isThis);
  audit(caller.email, 'country.requirements-saved', code, {
    country: code,
    ...describeChanges(stored.requirements, requirements),
  });
  publish('everyone', 'site');
}
