import type { ReactNode } from 'react';
import { completeRange, nameOfCsv, overviewRoutes } from '../../../contract/overview.ts';
import { fetchFile } from '../../api/client.ts';
import { SaveFileButton } from '../../ui/SaveFileButton.tsx';
import { useRange } from './use-range.ts';

export function CsvButton({ table, title }: { table: keyof typeof overviewRoutes; title: string }): ReactNode {
  const given = useRange();
  // Both days are sent, so that the file holds exactly the range in its name.
  const range = { ...given, ...completeRange(given, new Date()) };
  return (
    <SaveFileButton
      name={`${nameOfCsv(table === 'periods' ? 'overview' : table, range)}.csv`}
      aria-label={`${title} as CSV`}
      load={() => fetchFile(overviewRoutes[table], { query: { ...range, format: 'csv' } })}
    >
      CSV
    </SaveFileButton>
  );
}
