import { readFileSync } from 'node:fs';
import { shippedPath } from '../shipped/shipped-files.ts';
import { StartupError } from '../startup-error.ts';

interface Snapshot {
  tables: Record<string, { columns: Record<string, { identity?: { name: string }; generated?: unknown }> }>;
}

const readMeta = <Content>(name: string): Content =>
  JSON.parse(readFileSync(shippedPath(`migrations/meta/${name}.json`), 'utf8'));

/**
 * The tables and columns that the migrations create for one schema version. A restore builds only these, so nothing
 * else in a database can be restored. Backup, check and restore all use this class, so that they agree.
 */
export class OwnSchema {
  readonly #tables: Snapshot['tables'];
  readonly #foreign = new Set<string>();

  constructor(schema: number) {
    const entry = readMeta<{ entries: { when: number; tag: string }[] }>('_journal').entries.find(
      ({ when }) => when === schema,
    );
    if (!entry) throw new StartupError('The data was written by a newer release of nmvs-portal; upgrade this one.');
    this.#tables = readMeta<Snapshot>(`${entry.tag.split('_')[0]}_snapshot`).tables;
  }

  /** The tables and columns that `ownColumns` has left out so far. */
  get leftOut(): string[] {
    return [...this.#foreign];
  }

  /** The columns of a table that the migrations created. It is an error if one of them is missing. */
  ownColumns<Column extends { name: string }>(table: string, columns: Column[]): Column[] {
    const declared = Object.entries(this.#tables[`public.${table}`]?.columns ?? {});
    const own = declared.filter(([, { generated }]) => !generated).map(([name]) => name);
    const missing = own.find((name) => !columns.some((column) => column.name === name));
    if (missing) throw new StartupError(`The data lacks the column ${table}.${missing}, so it cannot be restored.`);
    for (const { name } of columns.filter((column) => !own.includes(column.name)))
      this.#foreign.add(own.length > 0 ? `${table}.${name}` : table);
    return columns.filter(({ name }) => own.includes(name));
  }

  hasSequence(name: string): boolean {
    return Object.values(this.#tables).some(({ columns }) =>
      Object.values(columns).some(({ identity }) => identity?.name === name),
    );
  }
}

export function describeLeftOut(names: string[]): string {
  return names.length > 0 ? ` Left out, because nmvs-portal did not create them: ${names.join(', ')}.` : '';
}
