// Writes the SOAP requests of version 5, and reads the answers. In your own software, use an XML library for this.
import { randomUUID } from 'node:crypto';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

// Serial numbers may contain &, < and ". Escape every value, exactly once.
const escaped = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const element = (name, content) => `<t:${name}>${content}</t:${name}>`;
export const textElement = (name, value) => element(name, escaped(value));

export const isUndo = (operation) => /^G1\d[137]$/.test(operation);
export const isBulk = (operation) => /^G1\d[57]$/.test(operation);

export function pathOf(operation) {
  if (operation === 'G615') return '/WS_PKI_V1/PkiServiceV50';
  if (operation.startsWith('G4')) return '/WS_SUPPORT_V1/SupportServiceV50';
  if (operation.startsWith('G19')) return '/WS_MIXED_BULK_TRANSACTIONS_V1/MixedBulkServiceV50';
  if (isBulk(operation) || operation === 'G188') return '/WS_BULK_TRANSACTIONS_V1/BulkServiceV50';
  return '/WS_SINGLE_TRANSACTIONS_V1/SinglePackServiceV50';
}

// A ClientTrxId has at most 32 characters, so the hyphens of the UUID are removed.
const transactionXml = () =>
  element('Transaction', element('ClientTrxId', randomUUID().replaceAll('-', '')) + element('Language', 'eng'));
const serialXml = (pack) => `<t:Pack t:sn="${escaped(pack.serialNumber)}"/>`;

function productXml({ scheme, productCode, batchId, expiryDate }) {
  const batch = element('Batch', textElement('Id', batchId) + textElement('ExpDate', expiryDate));
  return element('Product', `<t:ProductCode t:scheme="${scheme}">${escaped(productCode)}</t:ProductCode>${batch}`);
}

function mixedItemXml(pack) {
  const name = isUndo(pack.operation) ? 'ItemUndo' : 'Item';
  const content = productXml(pack) + serialXml(pack) + transactionXml();
  return element('TrxItem', `<t:${name} t:reqType="${pack.operation}">${content}</t:${name}>`);
}

export const packBody = (pack) => productXml(pack) + serialXml(pack);

export function bulkBody(operation, packs) {
  if (operation === 'G195') return element('TrxList', packs.map(mixedItemXml).join(''));
  return productXml(packs[0]) + element('Packs', packs.map(serialXml).join(''));
}

/** `body` is undefined for the one operation that has none, G482. */
export function writeRequest(operation, body, { clientLoginId, userId, password }, { name, supplier, version }) {
  const login =
    textElement('ClientLoginId', clientLoginId) + textElement('UserId', userId) + textElement('Password', password);
  // A request has room for ten characters of the version.
  const shortVersion = [...version].slice(0, 10).join('');
  const software = `<t:UserSoftware t:name="${escaped(name)}" t:supplier="${escaped(supplier)}" t:version="${escaped(shortVersion)}"/>`;
  const header = element('Header', element('Auth', login) + software + transactionXml());
  return `<s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope" xmlns:m="urn:wsdltypes.nmvs.eu:v5.0" xmlns:t="urn:types.nmvs.eu:v5.0">
<s:Body><m:${operation}Request>${header}${body === undefined ? '' : element('Body', body)}</m:${operation}Request></s:Body></s:Envelope>`;
}

const unescaped = (xml) => xml.replace(/&(amp|lt|gt|quot|apos);/g, (_match, name) => ENTITIES[name]);

/** Finds the elements of a name, with any namespace prefix. */
function findAll(xml, name) {
  const pattern = new RegExp(`<((?:\\w+:)?${name})((?:\\s+[\\w:]+="[^"]*")*)\\s*(?:/>|>(.*?)</\\1>)`, 'gs');
  return [...xml.matchAll(pattern)].map(([, , attributes, content = '']) => ({
    ...Object.fromEntries([...attributes.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, text]) => [key, unescaped(text)])),
    content,
  }));
}

const textsOf = (xml, name) => findAll(xml, name).map(({ content }) => unescaped(content));

function readPack({ sn, state, content }) {
  const [{ code, alertId } = {}] = findAll(content, 'ReturnCode');
  return { serialNumber: sn, state, reasons: textsOf(content, 'Reason'), code, alertId };
}

/** A SOAP fault has no return code, but its reason starts with one. */
function readFault(xml) {
  const [reason = xml] = textsOf(xml, 'Text');
  return { code: /^NMVS_\w+/.exec(reason)?.[0], desc: [reason, ...textsOf(xml, 'Explanation')].join(' ') };
}

/** Any part but the code may be missing, and the code may be one that this client has never seen. */
export function readAnswer(xml) {
  // The last return code belongs to the call. Any earlier ones belong to the packs of a bulk.
  const { code, desc, alertId } = findAll(xml, 'ReturnCode').at(-1) ?? readFault(xml);
  const packs = findAll(xml, 'Pack').map(readPack);
  const [terms] = findAll(xml, 'TermsAndConditions');
  const [certificate] = findAll(xml, 'Cert');
  return {
    code,
    desc,
    alertId,
    state: packs[0]?.state,
    reasons: packs[0]?.reasons ?? [],
    packs,
    nmvsTrxId: textsOf(xml, 'NMVSTrxId')[0],
    notices: findAll(xml, 'Notification').map(({ notificationCode }) => notificationCode),
    terms: terms && { version: textsOf(terms.content, 'Version')[0], text: textsOf(terms.content, 'Text')[0] },
    certificate: certificate && { p12: Buffer.from(certificate.content, 'base64'), passphrase: certificate.passphrase },
  };
}
