import type { ArchiveFile } from '../../platform/formats/zip-stream.ts';

/** This is far below 4 GiB, the size limit for a file in a ZIP. */
const PART_LENGTH = 2 ** 29;

export function jsonFile(name: string, value: unknown): ArchiveFile {
  return { name: `${name}.json`, content: [`${JSON.stringify(value, null, 2)}\n`] };
}

/** Runs one query for each page, so that a slow reader does not hold a connection open with a cursor. */
export async function* pagesOf<Row>(readAfter: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let page = await readAfter(undefined); page.length > 0; page = await readAfter(page.at(-1))) yield page;
}

/** Writes one object on each line of `name.jsonl`. A long list continues in `name-2.jsonl`, and so on. */
export async function* jsonLines(name: string, pages: AsyncGenerator<object[]>): AsyncGenerator<ArchiveFile> {
  let next = await pages.next();
  async function* part(): AsyncGenerator<string> {
    for (let length = 0; !next.done && length < PART_LENGTH; next = await pages.next()) {
      const text = next.value.map((row) => `${JSON.stringify(row)}\n`).join('');
      length += text.length;
      yield text;
    }
  }
  yield { name: `${name}.jsonl`, content: part() };
  for (let number = 2; !next.done; number += 1) yield { name: `${name}-${number}.jsonl`, content: part() };
}
