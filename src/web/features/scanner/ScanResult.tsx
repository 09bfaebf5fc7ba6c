import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { spellOut } from '../../../domain/diagnosis/visible.ts';
import { CHECK_CODES, nameCodes, REQUIRED_CODES } from '../../../domain/scanner/check-codes.ts';
import { judgeScans, type Verdict } from '../../../domain/scanner/judge-scans.ts';
import type { ScanResults } from '../../../domain/scanner/scan-results.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { likelyCountries } from './likely-countries.ts';

const TONE_WORDS = { good: 'Fine', idle: 'Not known yet', warn: 'Check', bad: 'Wrong' };

function nextScans({ scans, outdated }: ScanResults): string | undefined {
  const open = REQUIRED_CODES.filter((code) => !outdated.includes(code) && !scans.some((scan) => scan.code === code));
  const sentences = [
    outdated.length > 0 && `A setting has changed, so scan ${nameCodes(outdated)} again.`,
    open.length > 0 && `Scan ${nameCodes(open)} too. Each code detects different faults.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function Conclusion({ verdicts, results }: { verdicts: Verdict[]; results: ScanResults }): ReactNode {
  const more = nextScans(results);
  const codes = verdicts.flatMap(({ tone, codes = [] }) => (tone === 'bad' ? codes : []));
  if (codes.length > 0)
    return (
      <Notice tone="bad" title="This scanner can make genuine packs look forged">
        Make the changes that the table lists, then scan {nameCodes(codes)} again. You configure most scanners by
        scanning a barcode in their manual. {more}
      </Notice>
    );
  if (verdicts.some(({ tone }) => tone === 'warn'))
    return (
      <Notice tone="warn" title="This scanner adds, replaces or leaves out something">
        Show the table to your software supplier, and ask whether the software expects these changes. {more}
      </Notice>
    );
  return verdicts.some(({ tone }) => tone === 'idle') ? (
    <Notice tone="info" title="No fault so far">
      {more || 'The last scan was not recognised. If it was one of the codes, scan that code again.'}
    </Notice>
  ) : (
    <Notice tone="good" title="This scanner is set up correctly">
      {more}
    </Notice>
  );
}

function describeRemedy({ remedy, codes = [], tone }: Verdict): string {
  if (!remedy) return tone === 'idle' ? 'Nothing yet' : 'Nothing';
  return `${remedy} After a change, scan ${nameCodes(codes)} again.`;
}

export function ScanResult({ results, onClear }: { results: ScanResults; onClear(): void }): ReactNode {
  const verdicts = judgeScans(results, likelyCountries());
  const damaged = results.scans.filter((scan) => scan.kind === 'damaged');
  return (
    <Panel
      title="Result"
      actions={
        <Button variant="default" onClick={onClear}>
          Start again
        </Button>
      }
    >
      <Conclusion verdicts={verdicts} results={results} />
      <DataTable
        label="What the scanner does"
        rows={verdicts}
        rowKey={({ topic }) => topic}
        columns={[
          { header: 'Topic', fit: true, cell: ({ topic }) => topic },
          { header: 'Verdict', fit: true, cell: ({ tone }) => <Status tone={tone}>{TONE_WORDS[tone]}</Status> },
          { header: 'What happens', cell: ({ finding }) => finding },
          { header: 'What to change', cell: describeRemedy },
        ]}
      />
      {damaged.map(({ code, text }) => (
        <Facts
          key={code}
          facts={{
            [`Code ${code + 1} holds`]: <code>{spellOut(CHECK_CODES[code]?.parts.join('\u001d') ?? '')}</code>,
            'The scanner sent': <code>{spellOut(text)}</code>,
          }}
        />
      ))}
    </Panel>
  );
}
