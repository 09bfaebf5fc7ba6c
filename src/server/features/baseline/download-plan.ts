import type { Plan } from '../../../domain/baseline/plan.ts';
import { publicPlans } from '../../../domain/checks/all-checks.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { labelPages } from '../../sandbox/packs/read-packs.ts';
import { type Renderers, type TablePages, tableRenderers } from '../test-packs/download.ts';
import { PACK_COLUMNS, toRow } from '../test-packs/pack-table.ts';

async function* planTable(plan: Plan): TablePages {
  yield [['Test case', 'Step', 'Operation', 'Attempt', ...PACK_COLUMNS, 'Expected return code']];
  yield plan
    .filter(({ resultOf }) => !resultOf)
    .flatMap(({ testCase, step, operation, attempts }) =>
      attempts.flatMap((packs, attempt) =>
        packs.map((pack) => [
          testCase,
          step,
          pack.operation ?? operation,
          attempt === 0 ? 'first' : `spare ${attempt}`,
          ...toRow(pack),
          pack.expects.returnCode,
        ]),
      ),
    );
}

async function planJson({ db }: Platform, set: PackSet): Promise<Buffer> {
  const packs = [];
  for await (const labels of labelPages(db, set)) packs.push(...labels);
  const steps = set.plan?.map(({ attempts, ...step }) => {
    // A step that fetches a result sends no packs.
    const [first = [], ...spares] = step.resultOf ? [] : attempts;
    return { ...step, packs: first, spares };
  });
  const { id, name, productName, productVersion } = set;
  return Buffer.from(
    `${JSON.stringify({ id, testCaseName: name, productName, productVersion, steps, packs, checks: publicPlans(set.checks) }, null, 2)}\n`,
  );
}

export function planRenderers(platform: Platform, set: PackSet): Renderers {
  return {
    ...tableRenderers(() => planTable(set.plan ?? [])),
    json: () => planJson(platform, set),
    pdf: async () => (await import('./test-book.ts')).renderTestBook(set),
  };
}
