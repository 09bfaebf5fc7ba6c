import type { CallSummary } from '../messages/summary.ts';
import { operationOfRoot } from './envelope-checker.ts';

const PREFIX = '(?:[\\w.-]{1,40}:)?';
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const SEARCHED_LENGTH = 64 * 1024;

const element = (name: string): RegExp => new RegExp(`<${PREFIX}${name}(?:\\s[^<>]{0,200})?>([^<]{0,200})<`);
const attribute = (owner: string, name: string): RegExp =>
  new RegExp(
    `<${PREFIX}${owner}(?:\\s[^<>]{0,700}?)?\\s${PREFIX}${name}\\s*=\\s*(?:"(.{0,255}?)"|'(.{0,255}?)')(?=\\s|/?>)`,
    's',
  );

const PATTERNS = {
  root: new RegExp(`<${PREFIX}(\\w{1,30}Request)[\\s>/]`),
  clientTrxId: element('ClientTrxId'),
  subUserId: element('SubUserId'),
  softwareName: attribute('UserSoftware', 'name'),
  softwareVersion: attribute('UserSoftware', 'version'),
  productCode: element('ProductCode'),
  batchId: element('Id'),
  expiryDate: element('ExpDate'),
  serialNumber: attribute('Pack', 'sn'),
};

/** Searches a request that could not be read for its values, so that the call still appears in the right set's log. */
export function summariseUnreadable(xml: string): CallSummary {
  const start = xml.slice(0, SEARCHED_LENGTH);
  function find(name: keyof typeof PATTERNS): string | undefined {
    const [, first, second] = PATTERNS[name].exec(start) ?? [];
    return (first ?? second)
      ?.replace(/&(amp|lt|gt|quot|apos);/g, (_, entity) => ENTITIES[entity] ?? '')
      .replaceAll('\0', '␀');
  }
  const operation = operationOfRoot(find('root') ?? '')?.code ?? '';
  const pack = {
    operation,
    productCode: find('productCode') ?? '',
    batchId: find('batchId'),
    expiryDate: find('expiryDate'),
    serialNumber: find('serialNumber') ?? '',
  };
  return {
    operation,
    clientTrxId: find('clientTrxId') ?? '',
    subUserId: find('subUserId'),
    softwareName: find('softwareName'),
    softwareVersion: find('softwareVersion'),
    packs: pack.productCode || pack.serialNumber ? [pack] : [],
  };
}
