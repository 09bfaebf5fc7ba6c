import { CAUSES, type Cause, type Finding } from './causes.ts';
import { markDifferences, type Piece, spellOut } from './visible.ts';

export interface Diagnosis {
  cause: Cause;
  /** The contents of `faults` and `values`, as plain text. */
  message: string;
  faults: { cause: Cause; title: string; explanation: string }[];
  values: { field: string; sent: Piece[]; held?: Piece[] | undefined }[];
}

const PACK_FIELDS = new Map([
  ['scheme', 'Scheme'],
  ['productCode', 'Product code'],
  ['batchId', 'Batch'],
  ['expiryDate', 'Expiry date'],
  ['serialNumber', 'Serial number'],
]);

/** Only findings are stored, not titles or advice. So a bulk's diagnoses stay small, and the wording can be changed. */
export function presentDiagnosis(findings: readonly Finding[]): Diagnosis | undefined {
  const faults = [...new Set(findings.map(({ cause }) => cause))].map((cause) => {
    const notes = new Set(findings.flatMap((finding) => (finding.cause === cause && finding.note) || []));
    return { cause, title: CAUSES[cause].title, explanation: [...notes, CAUSES[cause].advice].join(' ') };
  });
  if (!faults[0]) return undefined;
  const shown = findings.filter(
    ({ field, sent }, index) => sent !== undefined && findings.findIndex((other) => other.field === field) === index,
  );
  const comparisons = shown.map(({ field = '', sent = '', held }) => {
    const source = PACK_FIELDS.has(field) ? 'the pack holds' : 'expected';
    return `${PACK_FIELDS.get(field) ?? field}: sent "${spellOut(sent)}"${held ? `, ${source} "${held}"` : ''}.`;
  });
  return {
    cause: faults[0].cause,
    message: [...comparisons, ...faults.map(({ title, explanation }) => `${title}. ${explanation}`)].join(' '),
    faults,
    values: shown.map(({ field = '', sent = '', held }) => ({
      field: PACK_FIELDS.get(field) ?? field,
      ...markDifferences(sent, held),
    })),
  };
}
