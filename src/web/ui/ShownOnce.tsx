import type { ReactNode } from 'react';
import { UnsavedChangesPrompt } from './form/UnsavedChangesPrompt.tsx';
import { useReportUnsaved } from './unsaved-input.ts';

/** Put it beside a secret that cannot be shown again. Closing its dialog, leaving and reloading then ask first. */
export function ShownOnce(): ReactNode {
  useReportUnsaved(true, 'secret');
  return <UnsavedChangesPrompt isSecret />;
}
