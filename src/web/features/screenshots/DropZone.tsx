import { Button, FileButton, Group, Text } from '@mantine/core';
import { IconPhotoPlus } from '@tabler/icons-react';
import { type DragEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { MAX_SCREENSHOTS_OF_STEP, SCREENSHOT_TYPES } from '../../../contract/screenshots.ts';
import classes from './screenshots.module.css';
import { PASTE_TARGET, usePastedFiles } from './use-pasted-files.ts';

interface Props {
  label: string;
  /** The frame and the hint show only when the zone is in use. */
  compact?: boolean | undefined;
  /** How many screenshots it holds. */
  count: number;
  onFiles(files: File[]): void;
  children: ReactNode;
}

/** Takes images by paste, by drop, or from the file chooser. */
export function DropZone({ label, compact, count, onFiles, children }: Props): ReactNode {
  const zone = useRef<HTMLFieldSetElement>(null);
  const resetChooser = useRef<() => void>(null);
  const [isDragging, setDragging] = useState(false);
  usePastedFiles(zone, onFiles);
  const countBefore = useRef(count);
  // A removed screenshot takes the focused button with it.
  useEffect(() => {
    if (count < countBefore.current && document.activeElement?.matches('body, main'))
      zone.current?.focus({ preventScroll: true });
    countBefore.current = count;
  }, [count]);

  function allowDrop(event: DragEvent): void {
    event.preventDefault();
    setDragging(true);
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    setDragging(false);
    onFiles([...event.dataTransfer.files]);
  }
  function choose(files: File[]): void {
    onFiles(files);
    // Otherwise the browser ignores the same file when it is chosen again.
    resetChooser.current?.();
  }
  return (
    <fieldset
      ref={zone}
      className={classes.dropZone}
      aria-label={label}
      tabIndex={-1}
      data-compact={compact}
      data-dragging={isDragging || undefined}
      onDragOver={allowDrop}
      onDragLeave={() => setDragging(false)}
      onDrop={drop}
      {...PASTE_TARGET}
    >
      <Group gap="sm">
        <FileButton multiple accept={SCREENSHOT_TYPES.join()} onChange={choose} resetRef={resetChooser}>
          {(chooser) => (
            <Button {...chooser} variant="default" size="xs" leftSection={<IconPhotoPlus size={16} />}>
              Add a screenshot
            </Button>
          )}
        </FileButton>
        <Text size="xs" c="dimmed" flex="1 1 200px" className={classes.hint}>
          Or paste or drop it here. Optional: up to {MAX_SCREENSHOTS_OF_STEP} PNG or JPEG images of 5 MB each.
        </Text>
      </Group>
      {children}
    </fieldset>
  );
}
