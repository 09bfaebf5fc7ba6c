import type { ReactNode } from 'react';
import type { Protocol } from '../../../contract/protocol.ts';
import { type Warnings, warningRoutes } from '../../../contract/submission-warnings.ts';
import { disagreements } from '../../../domain/baseline/disagreements.ts';
import { progressOf } from '../../../domain/baseline/progress.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/tones.tsx';
import type { StatusItem } from './statuses.tsx';

function WarningList({ title, texts }: { title: string; texts: string[] }): ReactNode {
  if (texts.length === 0) return null;
  return (
    <Notice tone="warn" title={title}>
      <ul style={{ overflowWrap: 'anywhere' }}>
        {texts.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function WarningNotices({ unmet, disagreements: differences }: Warnings): ReactNode {
  return (
    <>
      <WarningList title="The country’s requirements are not met" texts={unmet} />
      <WarningList title="The submission and the log disagree" texts={differences} />
    </>
  );
}

/** What the reviewer would be told if the supplier submitted now, with this online protocol or else with a file. */
export function WarningsBeforeSubmitting({ item, protocol }: { item: StatusItem; protocol?: Protocol }): ReactNode {
  // During a review, the item has the submitted verdicts. Fetch the current ones, because the log may have newer calls.
  const query = useApi(warningRoutes.beforeSubmitting, { params: { id: item.id } }, { staleTime: 0 });
  return (
    <Loaded query={query} minor>
      {({ grading, calls, unmet }) => (
        <>
          {grading.verdict !== 'PASSED' && (
            <Notice tone="warn" title={`The test has not passed: ${progressOf(grading).text}`}>
              The reviewer will see the log as it is now. Later calls do not change a submission.
            </Notice>
          )}
          <WarningNotices
            unmet={unmet}
            disagreements={disagreements({ ...item, grading, calls, protocol: protocol ?? null })}
          />
        </>
      )}
    </Loaded>
  );
}

export function WarningsOfSubmission({ id }: { id: string }): ReactNode {
  const query = useApi(warningRoutes.ofSubmission, { params: { id } }, { staleTime: Number.POSITIVE_INFINITY });
  return (
    <Loaded query={query} minor>
      {(warnings) => <WarningNotices {...warnings} />}
    </Loaded>
  );
}
