import { Command } from 'commander';
import { baselineRoutes } from '../contract/baseline.ts';
import { ACTIVITY_AREAS } from '../contract/vocabulary.ts';
import { StartupError } from '../server/platform/startup-error.ts';
import { callPortal, urlOption } from './portal-api.ts';
import { writeOutput } from './write-output.ts';

interface Options {
  url: string;
  for: string;
  out: string;
  product: string;
  productVersion: string;
}

async function practice(options: Options): Promise<void> {
  const endCustomers = options.for
    .toUpperCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((area) => (area === 'OTHER' ? 'OTHERS' : area));
  if (endCustomers.length === 0 || endCustomers.some((area) => !ACTIVITY_AREAS.some((known) => known === area))) {
    throw new StartupError(`--for must be one or more of ${ACTIVITY_AREAS.join(', ').toLowerCase()}.`);
  }
  const body = {
    practice: true,
    testCaseName: 'Practice run',
    productName: options.product,
    productVersion: options.productVersion,
    endCustomers,
  };
  const { id } = (await callPortal(options.url, baselineRoutes.create, { body })) as { id: string };
  const plan = await callPortal(options.url, baselineRoutes.download, { id, query: { format: 'json' } });
  writeOutput(options.out, `${JSON.stringify(plan, null, 2)}\n`);
  // Only the id is printed, so that a script can capture it.
  console.log(id);
}

export function practiceCommand(): Command {
  return new Command('practice')
    .description('start a practice run, save its plan and print its id; needs an API token in NMVS_PORTAL_TOKEN')
    .addOption(urlOption())
    .requiredOption(
      '--for <customers>',
      'pharmacy, hospital, wholesaler or others; separate several values with commas',
    )
    .requiredOption('--out <file>', 'where to save the plan, as JSON')
    .option('--product <name>', 'the product under test', 'Practice')
    .option('--product-version <version>', 'the version of the product', '0')
    .action(practice);
}
