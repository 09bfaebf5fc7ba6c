import type { ReactNode } from 'react';
import { endingVersionRoutes } from '../../../contract/suppliers.ts';
import { describeEnding, VERSION_IN_USE_DAYS } from '../../../domain/versions-in-use.ts';
import { useApi } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { Notice, Status } from '../../ui/tones.tsx';

const useEndingVersions = () => useApi(endingVersionRoutes.own, {}, { staleTime: Number.POSITIVE_INFINITY }).data ?? [];

export function EndingVersionsNotice(): ReactNode {
  const endings = useEndingVersions();
  if (endings.length === 0) return null;
  return (
    <Notice tone="warn" title="Your software uses an interface version that is ending">
      <ul>
        {endings.map((ending) => (
          <li key={ending.countryName + ending.version}>
            In {ending.countryName}, {describeEnding(ending, new Date())}.
          </li>
        ))}
      </ul>
      Move to a version that stays accepted. Its WSDL is under{' '}
      <TextLink to="/portal/documentation">Documentation</TextLink>. This notice goes away after {VERSION_IN_USE_DAYS}{' '}
      days of calls without the old version.
    </Notice>
  );
}

/** Marks a call in a version that is ending. Of several countries, it names the earliest end. */
export function EndingVersionBadge({ version }: { version: string | null | undefined }): ReactNode {
  const [first] = useEndingVersions()
    .filter((ending) => ending.version === version)
    .sort((one, other) => (one.endsOn ?? '').localeCompare(other.endsOn ?? ''));
  return (
    first && (
      <div style={{ marginTop: 4 }}>
        <Status tone="warn">{describeEnding(first, new Date())}</Status>
      </div>
    )
  );
}
