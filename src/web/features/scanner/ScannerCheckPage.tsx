import { SimpleGrid, Stack, Text } from '@mantine/core';
import { datamatrix, drawingSVG } from 'bwip-js/browser';
import { type ReactNode, useState } from 'react';
import { dataMatrixOptions } from '../../../domain/label.ts';
import { CHECK_CODES, REQUIRED_CODES } from '../../../domain/scanner/check-codes.ts';
import { readScans } from '../../../domain/scanner/read-scan.ts';
import { NO_RESULTS, type ScanResults, withArrival } from '../../../domain/scanner/scan-results.ts';
import { Page, Panel } from '../../ui/Page.tsx';
import { ScannableCode } from '../../ui/ScannableCode.tsx';
import { Status } from '../../ui/tones.tsx';
import { PackFields } from './PackFields.tsx';
import { ScanField } from './ScanField.tsx';
import { ScanResult } from './ScanResult.tsx';
import { UnknownScanNotice } from './UnknownScanNotice.tsx';

const CODES = CHECK_CODES.map(({ title, scheme, parts }) => ({
  title,
  svg: datamatrix(dataMatrixOptions(scheme, parts), drawingSVG()),
}));

function CodeStatus({ code, results: { scans, outdated } }: { code: number; results: ScanResults }): ReactNode {
  const scan = scans.find((each) => each.code === code);
  if (scan?.kind === 'check') return <Status tone="info">Scanned</Status>;
  if (scan) return <Status tone="bad">Arrived damaged</Status>;
  if (outdated.includes(code)) return <Status tone="warn">Scan it again</Status>;
  return <Status tone="idle">{REQUIRED_CODES.includes(code) ? 'Not scanned yet' : 'Optional'}</Status>;
}

export function ScannerCheckPage(): ReactNode {
  const [results, setResults] = useState(NO_RESULTS);
  const { scans, other } = results;
  // Changing this key remounts the field, which gives it the focus again.
  const [fieldKey, setFieldKey] = useState(0);

  function addScan(text: string): void {
    const arrived = readScans(text);
    setResults((earlier) => arrived.reduce(withArrival, earlier));
  }
  function clear(): void {
    setResults(NO_RESULTS);
    setFieldKey(fieldKey + 1);
  }
  return (
    <Page
      title="Scanner check"
      lead="A scanner with a wrong setting makes genuine packs raise alerts. This check takes a minute. Run it on the computer where the scanner is used. Nothing that you scan leaves this page."
    >
      <Panel
        title="Scan the codes"
        lead="Click in the field, then scan the first three codes from the screen. Scan the fourth too if you handle packs with a PPN, such as some German packs. You can also scan any real pack, to see its fields."
      >
        <ScanField key={fieldKey} onScan={addScan} />
        {other?.kind === 'unknown' && <UnknownScanNotice scan={other} />}
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing="xl">
          {CODES.map(({ title, svg }, code) => (
            <Stack key={title} align="center" gap="xs">
              <ScannableCode svg={svg} alt={`Code ${code + 1}: ${title}`} />
              <Text size="sm" fw={600}>
                {code + 1}. {title}
              </Text>
              <CodeStatus code={code} results={results} />
            </Stack>
          ))}
        </SimpleGrid>
      </Panel>
      {other?.kind === 'pack' && <PackFields scan={other} />}
      {scans.length > 0 && <ScanResult results={results} onClear={clear} />}
    </Page>
  );
}
