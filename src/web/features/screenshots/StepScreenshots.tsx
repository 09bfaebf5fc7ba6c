import { Text, VisuallyHidden } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ApiError } from '../../../contract/errors.ts';
import { MAX_SCREENSHOT_BYTES, SCREENSHOT_TOO_LARGE, screenshotRoutes } from '../../../contract/screenshots.ts';
import { api } from '../../api/client.ts';
import { refetch } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/tones.tsx';
import { DropZone } from './DropZone.tsx';
import { Gallery } from './Gallery.tsx';
import { useScreenshots } from './use-screenshots.ts';

interface Step {
  packageId: string;
  /** A test case, or the name of a check. */
  testCase: string;
  step: string;
}

interface Props extends Step {
  mayChange: boolean;
  /** For a list of many steps. */
  compact?: boolean;
}

/** Returns why the file was not added, or nothing. */
async function upload({ packageId, testCase, step }: Step, file: File): Promise<string | undefined> {
  if (file.size > MAX_SCREENSHOT_BYTES) return SCREENSHOT_TOO_LARGE;
  return api(screenshotRoutes.add, { params: { id: packageId }, body: { testCase, step, file } }).then(
    () => undefined,
    ({ body, message }: ApiError) => body.fields?.file ?? message,
  );
}

/** One refused file does not stop the others. Returns a sentence for each that was refused. */
async function uploadAll({ files, ...step }: Step & { files: File[] }): Promise<string[]> {
  const problems: string[] = [];
  for (const file of files) {
    const problem = await upload(step, file);
    if (problem) problems.push(`“${file.name}” was not added to ${step.testCase} ${step.step}. ${problem}`);
  }
  await refetch(['screenshots']);
  return problems;
}

/**
 * The screenshots of one step. Keep it mounted when the step changes: an upload that is still running can then report
 * its failure.
 */
export function StepScreenshots({ mayChange, compact, ...place }: Props): ReactNode {
  const { packageId, testCase, step } = place;
  const query = useScreenshots(packageId);
  const { mutate, data: problems, isPending } = useMutation({ mutationFn: uploadAll });
  const own = query.data?.filter((screenshot) => screenshot.testCase === testCase && screenshot.step === step) ?? [];
  const gallery = (
    <Loaded query={query} minor>
      {() => <Gallery screenshots={own} mayRemove={mayChange} />}
    </Loaded>
  );
  if (!mayChange) return gallery;
  return (
    <DropZone
      label={`Screenshots of ${testCase} ${step}`}
      compact={compact}
      count={own.length}
      onFiles={(files) => files.length > 0 && mutate({ ...place, files })}
    >
      {isPending && (
        <Text size="sm" role="status">
          Uploading…
        </Text>
      )}
      {problems?.length === 0 && <VisuallyHidden role="status">The screenshot was added.</VisuallyHidden>}
      {problems && problems.length > 0 && <Notice tone="bad">{problems.join('\n')}</Notice>}
      {gallery}
    </DropZone>
  );
}
