import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useState } from 'react';
import { dataMatrixOptions } from '../../../domain/label.ts';
import { judgeScans, type Verdict } from '../../../domain/scanner/judge-scans.ts';
import { CHECK_CODES, readScans, type Scan } from '../../../domain/scanner/read-scan.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { ScannableCode } from '../../ui/ScannableCode.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { ScanField } from './ScanField.tsx';

const CODES = CHECK_CODES.map(({ title, scheme, parts }) => ({
  title,
  isOptional: scheme === 'PPN',
  svg: datamatrix(dataMatrixOptions(scheme, parts), drawingSVG()),
}));
const TONE_WORDS = { good: 'Fine', warn: 'Check', bad: 'Wrong' };

const isScanned = (scans: Scan[], code: number): boolean => scans.some((scan) => scan.code === code);

/** If the same code gives a different scan, a scanner setting was changed, so the earlier scans are discarded. */
function withScan(earlier: Scan[], scan: Scan): Scan[] {
  const before = earlier.find(({ code }) => code === scan.code);
  if (!before) return [...earlier, scan];
  return JSON.stringify(before) === JSON.stringify(scan) ? earlier : [scan];
}

function Conclusion({ verdicts, left }: { verdicts: Verdict[]; left: number }): ReactNode {
  const more =
    left > 0 && `Scan the other ${left === 1 ? 'code' : `${left} codes`} too. Each code detects different faults.`;
  if (verdicts.some(({ tone }) => tone === 'bad'))
    return (
      <Notice tone="bad" title="This scanner can make genuine packs look forged">
        Make the changes that the table lists, then scan again. You configure most scanners by scanning a barcode in
        their manual. {more}
      </Notice>
    );
  if (verdicts.some(({ tone }) => tone === 'warn'))
    return (
      <Notice tone="warn" title="This scanner reads correctly, but adds, replaces or leaves out something">
        Show the table to your software supplier, and ask whether the software expects these changes. {more}
      </Notice>
    );
  return more ? (
    <Notice tone="info" title="No fault so far">
      {more}
    </Notice>
  ) : (
    <Notice tone="good" title="This scanner is set up correctly" />
  );
}

function Result({ scans, onClear }: { scans: Scan[]; onClear(): void }): ReactNode {
  const verdicts = judgeScans(scans);
  const left = CODES.filter(({ isOptional }, code) => !isOptional && !isScanned(scans, code)).length;
  return (
    <Panel
      title="Result"
      actions={
        <Button variant="default" onClick={onClear}>
          Start again
        </Button>
      }
    >
      <Conclusion verdicts={verdicts} left={left} />
      <DataTable
        label="What the scanner does"
        rows={verdicts}
        rowKey={({ topic }) => topic}
        columns={[
          { header: 'Topic', fit: true, cell: ({ topic }) => topic },
          { header: 'Verdict', fit: true, cell: ({ tone }) => <Status tone={tone}>{TONE_WORDS[tone]}</Status> },
          { header: 'What happens', cell: ({ finding }) => finding },
          { header: 'What to change', cell: ({ remedy }) => remedy ?? 'Nothing' },
        ]}
      />
    </Panel>
  );
}

export function ScannerCheckPage(): ReactNode {
  const [scans, setScans] = useState<Scan[]>([]);
  const [unknownScan, setUnknownScan] = useState('');
  // Changing this key remounts the field, which gives it the focus again.
  const [fieldKey, setFieldKey] = useState(0);

  function addScan(text: string): void {
    const arrived = readScans(text);
    setScans((earlier) => arrived.reduce(withScan, earlier));
    setUnknownScan(arrived.length > 0 ? '' : text);
  }
  function clear(): void {
    setScans([]);
    setUnknownScan('');
    setFieldKey(fieldKey + 1);
  }
  return (
    <Page
      title="Scanner check"
      lead="A scanner with a wrong setting makes genuine packs raise alerts. This check takes a minute. Run it on the computer where the scanner is used. Nothing that you scan leaves this page."
    >
      <Panel
        title="Scan the codes"
        lead="Click in the field, then scan the first three codes from the screen. Scan the fourth too if you handle packs with a PPN, such as some German packs."
      >
        <ScanField key={fieldKey} onScan={addScan} />
        {unknownScan && (
          <Notice tone="warn" title="This scan is incomplete, or is not one of the three codes or the PPN code">
            The scanner sent: <code>{unknownScan.slice(0, 200)}</code>
            <br />
            If you did scan one of them, characters were lost, or the scanner uses a keyboard layout that this check
            does not know. Increase the scanner’s “Keystroke delay”, and set its “Keyboard country” to match this
            computer.
          </Notice>
        )}
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing="xl">
          {CODES.map(({ title, isOptional, svg }, code) => (
            <Stack key={title} align="center" gap="xs">
              <ScannableCode svg={svg} alt={`Code ${code + 1}: ${title}`} />
              <Text size="sm" fw={600}>
                {code + 1}. {title}
              </Text>
              {isScanned(scans, code) ? (
                <Status tone="info">Scanned</Status>
              ) : (
                <Status tone="idle">{isOptional ? 'Optional' : 'Not scanned yet'}</Status>
              )}
            </Stack>
          ))}
        </SimpleGrid>
      </Panel>
      {scans.length > 0 && <Result scans={scans} onClear={clear} />}
    </Page>
  );
}
