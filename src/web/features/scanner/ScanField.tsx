import { TextInput } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { GROUP_SEPARATOR } from '../../../domain/gs1.ts';
import { LONGEST_SCAN, showControls } from '../../../domain/scanner/read-scan.ts';

/** A scanner's keys follow each other sooner than this. A person's Tab or shortcut is left to the browser. */
const BURST = 100;
/** The end of a scan. Enter cannot tell it: some scanners send none, and some send more after it. */
const PAUSE = 350;

/** What a scanner means by a key that types nothing into a field. */
function controlOf({ key, code, ctrlKey, altKey }: KeyboardEvent, inBurst: boolean): string | undefined {
  if (key === 'Enter') return '\r';
  // Ctrl with Alt is AltGr, which types an ordinary character.
  const isControl = ctrlKey && !altKey;
  if (isControl && (key === ']' || (inBurst && code === 'BracketRight'))) return GROUP_SEPARATOR;
  if (!inBurst) return undefined;
  if (key === 'Tab') return '\t';
  if (/^F\d+$/.test(key)) return `<${key}>`;
  if (!isControl || key.length > 1) return undefined;
  return /[a-z]/i.test(key) ? String.fromCharCode(key.toUpperCase().charCodeAt(0) - 64) : `<Ctrl+${key}>`;
}

/** Empties itself after each scan, ready for the next. */
export function ScanField({ onScan }: { onScan(text: string): void }): ReactNode {
  const [text, setText] = useState('');

  const lastTypedAt = useRef(Number.NEGATIVE_INFINITY);
  const hand = useEffectEvent(onScan);

  useEffect(() => {
    if (!text) return;
    const timer = setTimeout(() => {
      hand(text);
      setText('');
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [text]);

  const append = (added: string): void => setText((before) => (before + showControls(added)).slice(0, LONGEST_SCAN));
  function onKeyDown(event: KeyboardEvent): void {
    const control = controlOf(event, event.timeStamp - lastTypedAt.current < BURST);
    if (control === undefined) return;
    event.preventDefault();
    if (control !== '\t') lastTypedAt.current = event.timeStamp;
    append(control);
  }
  return (
    <TextInput
      size="lg"
      label="Scan here"
      description="Or paste the text from the scanner’s serial port."
      autoFocus
      autoComplete="off"
      autoCapitalize="none"
      spellCheck={false}
      maxLength={LONGEST_SCAN}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
      value={text}
      onKeyDown={onKeyDown}
      onChange={({ target, timeStamp }) => {
        lastTypedAt.current = timeStamp;
        setText(showControls(target.value));
      }}
      // The field itself would drop line breaks.
      onPaste={(event) => {
        event.preventDefault();
        append(event.clipboardData.getData('text'));
      }}
    />
  );
}
