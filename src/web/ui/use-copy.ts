import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';

const CONFIRMATION_TIME = 1000;

/** Unlike `navigator.clipboard`, this also works on a page that was opened over plain HTTP. */
function writeToClipboard(text: string): boolean {
  function onCopy(event: ClipboardEvent): void {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  }
  document.addEventListener('copy', onCopy);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', onCopy);
  return isCopied;
}

export function useCopy(text: string): { copied: boolean; copy(): Promise<void> } {
  const [copied, setCopied] = useState(false);
  const { start } = useTimeout(() => setCopied(false), CONFIRMATION_TIME);
  async function copy(): Promise<void> {
    const write = navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setCopied((await write) || writeToClipboard(text));
    start();
  }
  return { copied, copy };
}
