import { formatCount } from '../../../domain/format-count.ts';
import { SCENARIOS } from '../../../domain/scenarios.ts';
import { formatDate } from '../../../domain/time.ts';
import type { Db } from '../../platform/database/database.ts';
import { renderPdf, writeTitle } from '../../platform/formats/pdf.ts';
import type { PackSet } from '../../sandbox/packs/pack-sets.ts';
import { labelPages } from '../../sandbox/packs/read-packs.ts';
import { drawLabels } from './pdf-label.ts';

/** This fills twenty pages, which is more than anyone scans by hand. */
const MAX_LABELS = 300;

export function renderLabelSheet(db: Db, set: PackSet): Promise<Buffer> {
  const shown = Math.min(set.totalPacks, MAX_LABELS);
  const total = formatCount(set.totalPacks);
  const extent =
    shown < set.totalPacks
      ? `This PDF contains only the first ${shown} of the set’s ${total} packs. The CSV, xlsx and JSON files contain all of them.`
      : `${total} packs.`;
  return renderPdf(`Test packs: ${set.name}`, async (pdf) => {
    writeTitle(
      pdf,
      set.name,
      `${set.productName} ${set.productVersion}, created on ${formatDate(set.createdAt, 'UTC')}. ${extent} The packs are test data, and exist only in this sandbox.`,
    );
    let number = 0;
    for await (const labels of labelPages(db, set, shown)) {
      await drawLabels(
        pdf,
        labels.map((label) => [label, `${++number}. ${SCENARIOS[label.scenario].purpose}`]),
      );
    }
  });
}
