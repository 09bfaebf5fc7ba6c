import { CAUSES, type Cause, type Finding } from './causes.ts';
import { markDifferences, type Piece, spellOut } from './visible.ts';

export interface Diagnosis {
  cause: Cause;
  /** The contents of `faults` and `values`, as plain text. */
  message: string;
  faults: { cause: Cause; title: string; explanation: string }[];
  values: { field: string; sent: Piece[]; held?: Piece[] | undefined }[];
}

const FIELD_NAMES = new Map([
  ['scheme', 'Scheme'],
  ['productCode', 'Product code'],
  ['batchId', 'Batch'],
  ['expiryDate', 'Expiry date'],
  ['serialNumber', 'Serial number'],
]);

/** A field that the request's own diagnosis explains is not also called unexplained. */
function knownCausesFirst(findings: readonly Finding[]): Finding[] {
  const known = findings.filter(({ cause }) => cause !== 'VALUE_DIFFERS');
  const unknown = findings.filter((finding) => !known.includes(finding));
  const isExplained = ({ field }: Finding): boolean => known.some((finding) => finding.field === field);
  return [
    ...known.map((finding) => ({ held: unknown.find(({ field }) => field === finding.field)?.held, ...finding })),
    ...unknown
      .filter((finding) => !isExplained(finding))
      .map((finding) => ({ ...finding, note: `No known fault explains the ${nameInSentence(finding)}.` })),
  ];
}

function nameInSentence({ field = 'value' }: Finding): string {
  return FIELD_NAMES.get(field)?.toLowerCase() ?? field;
}

/** Only findings are stored, not titles or advice. So a bulk's diagnoses stay small, and the wording can be changed. */
export function presentDiagnosis(stored: readonly Finding[]): Diagnosis | undefined {
  const findings = knownCausesFirst(stored);
  const faults = [...new Set(findings.map(({ cause }) => cause))].map((cause) => {
    const notes = new Set(findings.flatMap((finding) => (finding.cause === cause && finding.note) || []));
    return { cause, title: CAUSES[cause].title, explanation: [...notes, CAUSES[cause].advice].join(' ') };
  });
  if (!faults[0]) return undefined;
  const shown = findings.filter(
    ({ field, sent }, index) => sent !== undefined && findings.findIndex((other) => other.field === field) === index,
  );
  const comparisons = shown.map(({ field = '', sent = '', held }) => {
    const source = FIELD_NAMES.has(field) ? 'the pack holds' : 'expected';
    return `${FIELD_NAMES.get(field) ?? field}: sent "${spellOut(sent)}"${held ? `, ${source} "${held}"` : ''}.`;
  });
  return {
    cause: faults[0].cause,
    message: [...comparisons, ...faults.map(({ title, explanation }) => `${title}. ${explanation}`)].join(' '),
    faults,
    values: shown.map(({ field = '', sent = '', held }) => ({
      field: FIELD_NAMES.get(field) ?? field,
      ...markDifferences(sent, held),
    })),
  };
}
