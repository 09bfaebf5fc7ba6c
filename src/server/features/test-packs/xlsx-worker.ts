// A sheet of 100,000 rows takes seconds to write, in which the sandbox must go on answering.
import { parentPort, workerData } from 'node:worker_threads';
import writeExcelFile from 'write-excel-file/node';

const rows = (workerData as string[]).flatMap((page): string[][] => JSON.parse(page));
// Text cells keep their leading zeros, and are never formulas.
const cells = rows.map((row, index) =>
  row.map((value) => ({ value, type: String, format: '@', ...(index === 0 && { fontWeight: 'bold' as const }) })),
);
const columns = rows[0]?.map(() => ({ width: 26 }));
parentPort?.postMessage(await writeExcelFile(cells, { sheet: 'Test packs', columns, stickyRowsCount: 1 }).toBuffer());
