import type { Requirements } from './checks/requirements.ts';
import type { Version } from './operations.ts';
import { after, DAY, formatDay, isoDay } from './time.ts';

/** For each interface version that a supplier uses, the time of its last call in that version. */
export type VersionsInUse = Partial<Record<Version, string>>;

/** A version stops counting when the supplier has gone on without it for this long. Silence does not end it. */
export const VERSION_IN_USE_DAYS = 14;

export function withCall(inUse: VersionsInUse, version: Version, at: Date): VersionsInUse {
  const since = after(at, -VERSION_IN_USE_DAYS * DAY);
  const others = Object.entries(inUse).filter(
    ([name, lastUsedAt]) => name !== version && new Date(lastUsedAt) >= since,
  );
  return Object.fromEntries([...others, [version, at.toISOString()]]);
}

export const versionsOf = (inUse: VersionsInUse): Version[] => (Object.keys(inUse) as Version[]).sort();

/** `endsOn` is the last accepted day. It is null for a version that the country does not list at all. */
export interface EndingVersion {
  version: Version;
  endsOn: string | null;
}

export function endingVersions(
  versions: readonly Version[],
  { interfaceVersions }: Pick<Requirements, 'interfaceVersions'>,
): EndingVersion[] {
  return versions.flatMap((version) => {
    const listed = interfaceVersions.find((each) => each.version === version);
    return listed && !listed.endsOn ? [] : { version, endsOn: listed?.endsOn ?? null };
  });
}

/** For example: "v4 ends on 31.12.2027" */
export function describeEnding({ version, endsOn }: EndingVersion, now: Date): string {
  if (!endsOn) return `${version} is not accepted`;
  return `${version} ${endsOn < isoDay(now) ? 'ended' : 'ends'} on ${formatDay(endsOn)}`;
}
