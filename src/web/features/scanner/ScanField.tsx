import { TextInput } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { GROUP_SEPARATOR, RECORD_SEPARATOR } from '../../../domain/label.ts';
import { showControls } from '../../../domain/scanner/control-characters.ts';
import { LONGEST_SCAN } from '../../../domain/scanner/read-scan.ts';

/**
 * A scanner sends keys less than this many milliseconds apart. The browser handles a slower Tab or shortcut as usual.
 */
const MAX_KEY_INTERVAL = 100;
/**
 * A pause of this length ends a scan. Enter is not reliable: some scanners do not send it, and some send more keys
 * after it.
 */
const END_OF_SCAN_PAUSE = 350;

/** Converts a key that types no character into the text that the scanner meant. */
function controlOf({ key, code, ctrlKey, altKey }: KeyboardEvent, inBurst: boolean): string | undefined {
  if (key === 'Enter') return '\r';
  // Ctrl with Alt is AltGr, which types an ordinary character.
  const isControl = ctrlKey && !altKey;
  if (isControl && (key === ']' || (inBurst && code === 'BracketRight'))) return GROUP_SEPARATOR;
  if (!inBurst) return undefined;
  // Scanners send Ctrl+^ with or without Shift, and ^ is a dead key in many layouts.
  if (isControl && (key === '^' || key === 'Dead' || code === 'Digit6')) return RECORD_SEPARATOR;
  if (key === 'Tab') return '\t';
  if (/^F\d+$/.test(key)) return `<${key}>`;
  if (!isControl || key.length > 1) return undefined;
  return /[a-z]/i.test(key) ? String.fromCharCode(key.toUpperCase().charCodeAt(0) - 64) : `<Ctrl+${key}>`;
}

/**
 * A scanner can send a character as Alt with its number on the keypad, such as Alt+029. Windows then types the
 * character, but a text field drops it if it is a control character. Without the 0, Windows types a symbol instead.
 */
function controlOfAltCode(digits: string): string | undefined {
  return /^0\d+$/.test(digits) && Number(digits) < 32 ? String.fromCharCode(Number(digits)) : undefined;
}

/** The field is cleared after each scan. */
export function ScanField({ onScan }: { onScan(text: string): void }): ReactNode {
  const [text, setText] = useState('');

  const lastTypedAt = useRef(Number.NEGATIVE_INFINITY);
  const altCode = useRef('');
  const reportScan = useEffectEvent(onScan);

  useEffect(() => {
    if (!text) return;
    const timer = setTimeout(() => {
      reportScan(text);
      setText('');
    }, END_OF_SCAN_PAUSE);
    return () => clearTimeout(timer);
  }, [text]);

  const append = (added: string): void => setText((before) => (before + showControls(added)).slice(0, LONGEST_SCAN));
  function onKeyDown(event: KeyboardEvent): void {
    const digit = event.altKey && !event.ctrlKey ? /^Numpad(\d)$/.exec(event.code)?.[1] : undefined;
    if (digit) {
      // Without Num Lock, the browser takes some of these keys for Back and Home.
      event.preventDefault();
      altCode.current += digit;
      return;
    }
    const control = controlOf(event, event.timeStamp - lastTypedAt.current < MAX_KEY_INTERVAL);
    if (control === undefined) return;
    event.preventDefault();
    if (control !== '\t') lastTypedAt.current = event.timeStamp;
    append(control);
  }
  function onKeyUp(event: KeyboardEvent): void {
    if (event.key !== 'Alt' || !altCode.current) return;
    // Releasing Alt would otherwise move the focus to the browser's menu.
    event.preventDefault();
    const control = controlOfAltCode(altCode.current);
    altCode.current = '';
    lastTypedAt.current = event.timeStamp;
    if (control) append(control);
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
      onKeyUp={onKeyUp}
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
