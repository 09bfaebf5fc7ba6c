import { Button, Group, Stack, Text } from '@mantine/core';
import { useIntersection } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { SCAN_RESULT } from '../../../contract/baseline.ts';
import { type ShownScreenshot, screenshotFileName, screenshotRoutes } from '../../../contract/screenshots.ts';
import { formatDateTime } from '../../../domain/time.ts';
import { api } from '../../api/client.ts';
import { CodeValue } from '../../ui/code.tsx';
import { ConfirmButton, DialogButton } from '../../ui/dialogs.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { saveFile } from '../../ui/save-file.ts';
import { ErrorNotice, Status } from '../../ui/tones.tsx';
import { fetchScreenshot, ScreenshotImage, type ScreenshotProps } from './ScreenshotImage.tsx';
import classes from './screenshots.module.css';

type ItemProps = ScreenshotProps & { name: string };

async function saveScreenshot(props: ScreenshotProps): Promise<void> {
  saveFile(screenshotFileName(props.screenshot), await fetchScreenshot(props));
}

function FullSize({ name, ...props }: ItemProps): ReactNode {
  const { createdAt, scanLabels, sha256 } = props.screenshot;
  const { mutate, error } = useMutation({ mutationFn: () => saveScreenshot(props) });
  return (
    <Stack align="flex-start">
      <ScreenshotImage {...props} alt={name} style={{ maxWidth: '100%' }} />
      <Facts
        facts={{
          Added: formatDateTime(createdAt),
          'Malware scan': scanLabels[SCAN_RESULT],
          'SHA-256': <CodeValue>{sha256}</CodeValue>,
        }}
      />
      <ErrorNotice error={error} title="The file was not downloaded" />
      <Button variant="default" onClick={() => mutate()}>
        Download
      </Button>
    </Stack>
  );
}

/** A submission can have hundreds of large images, so each one loads only when it is first scrolled into view. */
function Thumbnail({ name, ...props }: ItemProps): ReactNode {
  const { ref, entry } = useIntersection({ rootMargin: '200px' });
  const [wasSeen, setSeen] = useState(false);
  if (entry?.isIntersecting && !wasSeen) setSeen(true);
  return (
    <div ref={ref} className={classes.frame}>
      {props.screenshot.flagged ? (
        <Stack gap={4} align="center" p={4}>
          <Status tone="bad">Flagged</Status>
          <Text size="xs">The malware scan flagged this file, so it is not shown.</Text>
        </Stack>
      ) : (
        wasSeen && <ScreenshotImage {...props} alt={name} />
      )}
    </div>
  );
}

function Actions({ mayRemove, ...item }: ItemProps & { mayRemove: boolean }): ReactNode {
  const { screenshot, name } = item;
  return (
    <Group gap={4}>
      {screenshot.flagged ? (
        <ConfirmButton
          label="Download"
          aria-label={`Download: ${name}`}
          size="xs"
          title="This file may contain malware"
          consequence={`The malware scan flagged this file (${screenshot.scanLabels[SCAN_RESULT]}). Open it only in an isolated environment.`}
          action={() => saveScreenshot(item)}
        />
      ) : (
        <DialogButton label="Enlarge" aria-label={`Enlarge: ${name}`} size="xs" title={name} width="xl">
          {() => <FullSize {...item} />}
        </DialogButton>
      )}
      {mayRemove && (
        <ConfirmButton
          label="Remove"
          aria-label={`Remove: ${name}`}
          size="xs"
          title="Remove this screenshot?"
          consequence="It is removed from this step. If you have already submitted it, that submission keeps it."
          action={() => api(screenshotRoutes.remove, { params: { id: screenshot.id } })}
        />
      )}
    </Group>
  );
}

interface Props {
  screenshots: ShownScreenshot[];
  asReviewer?: boolean | undefined;
  mayRemove?: boolean;
  /** Names the step below each screenshot. */
  withSteps?: boolean;
}

export function Gallery({ screenshots, asReviewer, mayRemove = false, withSteps }: Props): ReactNode {
  if (screenshots.length === 0) return null;
  return (
    <ul className={classes.gallery} aria-label="Screenshots">
      {screenshots.map((screenshot) => {
        const { id, testCase, step } = screenshot;
        const ofStep = screenshots.filter((other) => other.testCase === testCase && other.step === step);
        const name = `Screenshot ${ofStep.indexOf(screenshot) + 1} of ${testCase} ${step}`;
        return (
          <li key={id} className={classes.item}>
            <Thumbnail screenshot={screenshot} asReviewer={asReviewer} name={name} />
            {withSteps && (
              <Text size="sm" fw={600}>
                {testCase} {step}
              </Text>
            )}
            <Actions screenshot={screenshot} asReviewer={asReviewer} name={name} mayRemove={mayRemove} />
          </li>
        );
      })}
    </ul>
  );
}
