// npm run bench -- [--short] [--on embedded|postgres] [part…]. Progress goes to stderr, the table to stdout.

import { availableParallelism, cpus, totalmem } from 'node:os';
import { Argument, Option, program } from 'commander';
import { grading } from './parts/grading.ts';
import { longLog } from './parts/long-log.ts';
import { neighbour } from './parts/neighbour.ts';
import { scale } from './parts/scale.ts';
import { script } from './parts/script.ts';
import { scroll } from './parts/scroll.ts';
import { soak } from './parts/soak.ts';
import { start } from './parts/start.ts';
import { supplierList } from './parts/supplier-list.ts';
import { throughput } from './parts/throughput.ts';
import { cleanUp } from './support/clean-up.ts';
import { DATABASES } from './support/product.ts';
import { type Part, progress, type Row, toTable } from './support/report.ts';

const PARTS: Record<string, Part> = {
  throughput,
  neighbour,
  grading,
  scale,
  'long-log': longLog,
  'supplier-list': supplierList,
  scroll,
  soak,
  script,
  start,
};

program
  .name('npm run bench --')
  .addArgument(new Argument('[parts...]', 'the parts to run (default: all)').choices(Object.keys(PARTS)))
  .option('--short', 'use small sizes, to check that a part works; targets are not checked')
  .addOption(new Option('--on <database>', 'use only this kind of database').choices(Object.keys(DATABASES)))
  .parse();
const { short = false, on } = program.opts();
const settings = { short, databases: on ? [on] : Object.keys(DATABASES) };

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cleanUp().finally(() => process.exit(1)));

const rows: Row[] = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(PARTS)) {
  progress(`Part ${name}`);
  try {
    const measured = await PARTS[name](settings);
    for (const { what, measured: figure } of measured) progress(`${what}: ${figure}`);
    rows.push(...measured);
  } catch (error) {
    console.error(error);
    rows.push({ what: `Part \`${name}\``, measured: 'stopped with an error', target: 'finishes', met: false });
    process.exitCode = 1;
  } finally {
    await cleanUp();
  }
}

const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`;
console.log(`\n${short ? 'Short run' : 'Measured'} on ${machine}, in ${(process.uptime() / 60).toFixed(0)} minutes.\n`);
console.log(toTable(rows, short));
