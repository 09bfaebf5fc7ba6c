import type { ReactNode } from 'react';
import classes from './data.module.css';

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** Makes the column as narrow as its content, without line breaks. */
  fit?: boolean;
  hidden?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
  /**
   * A table stacks its cells when there is too little space. A `compact` table never does, a `wide` table does so
   * earlier, and a `narrow` table later.
   */
  compact?: boolean;
  wide?: boolean | 'very';
  narrow?: boolean;
}

export function DataTable<Row>({ label, columns: all, rows, rowKey, compact, wide, narrow }: Props<Row>): ReactNode {
  const columns = all.filter(({ hidden }) => !hidden);
  return (
    <div className={compact ? undefined : classes.tableFrame} data-wide={wide} data-narrow={narrow}>
      <table className={classes.table} aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, fit }) => (
              <th key={header} scope="col" data-fit={fit}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ header, cell, fit }) => (
                <td key={header} data-label={header} data-fit={fit}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
