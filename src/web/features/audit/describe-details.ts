import { DETAIL_LABELS } from '../../../contract/audit.ts';

/** The country is shown by its name, and an internal id tells the reader nothing. */
const LEFT_OUT = ['country', 'staffId'];

/** For the fields whose own words would not be clear. */
const FIELD_LABELS: Record<string, string> = {
  chapter8Required: 'Chapter 8 required',
  editsRequirementsOf: 'Edits the requirements of',
  flagged: 'Flagged as malware',
  id: 'ID',
  ip: 'IP address',
  iqeEndpoint: 'IQE endpoint',
  left: 'Codes left',
  nams: 'NAMS',
  number: 'Submission',
  sha256: 'SHA-256',
  userId: 'User ID',
  withLog: 'With the log',
};

function labelOf(field: string): string {
  const words = field.replace(/^is(?=[A-Z])/, '').replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return FIELD_LABELS[field] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function describeValue(field: string, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map((item) => describeValue(field, item)).join(', ');
  if (value?.constructor === Object) return `(${describeDetails(value)})`;
  return DETAIL_LABELS[field]?.[String(value)] ?? String(value);
}

export function describeDetails(details: object): string {
  return Object.entries(details)
    .filter(([field, value]) => value !== null && String(value) !== '' && !LEFT_OUT.includes(field))
    .map(([field, value]) => `${labelOf(field)}: ${describeValue(field, value)}`)
    .sort()
    .join(' · ');
}
