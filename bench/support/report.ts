export type DatabaseKind = 'embedded' | 'postgres';

export interface Settings {
  short: boolean;
  databases: DatabaseKind[];
}

export interface Row {
  what: string;
  measured: string;
  target?: string;
  met?: boolean;
}

/** A part throws if it gets a wrong answer. A missed target is only reported in its row. */
export type Part = (settings: Settings) => Promise<Row[]>;

export function progress(text: string): void {
  console.error(`${process.uptime().toFixed(0).padStart(5)} s  ${text}`);
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export function percentile(values: number[], share: number): number {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: number[]): number => percentile(values, 0.5);

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function toTable(rows: Row[], short: boolean): string {
  const verdict = (met?: boolean): string => (met === undefined || short ? '' : met ? 'yes' : '**no**');
  return [
    ['What', 'Measured', 'Target', 'Met'],
    ['---', '---', '---', '---'],
    ...rows.map(({ what, measured, target = '', met }) => [what, measured, target, verdict(met)]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
