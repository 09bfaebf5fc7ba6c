import { MAX_BULK_PACKS, MAX_PRODUCT_CODES, OPERATIONS, type Operation, type PackForm } from '../operations.ts';
import { FIELDS, oneOf } from './field-types.ts';
import { type ComplexType, complex, type Element, one, optional, type Particle, repeated } from './schema-model.ts';

const header = complex('RequestHeader', [
  one(
    'Auth',
    complex('RequestAuth', [
      one('ClientLoginId', FIELDS.clientLoginId),
      one('UserId', FIELDS.userId),
      one('Password', FIELDS.password),
      optional('SubUserId', FIELDS.subUserId),
    ]),
  ),
  one(
    'UserSoftware',
    complex(
      'UserSoftware',
      [],
      [
        { name: 'name', type: FIELDS.softwareName },
        { name: 'supplier', type: FIELDS.softwareName },
        { name: 'version', type: FIELDS.softwareVersion },
      ],
    ),
  ),
  one(
    'Transaction',
    complex('RequestTransaction', [one('ClientTrxId', FIELDS.trxId), one('Language', FIELDS.language)]),
  ),
]);

export const productCode: Particle = one('ProductCode', {
  ...complex('ProductCode', [], [{ name: 'scheme', type: FIELDS.scheme }]),
  text: FIELDS.productCode,
});
const nhrn = optional('NHRN', FIELDS.nhrn);
const batch = complex('RequestBatch', [one('Id', FIELDS.batchId), one('ExpDate', FIELDS.expiryDate)]);
const product = one('Product', complex('RequestProduct', [productCode, nhrn, one('Batch', batch)]));
const manualProduct = one('Product', complex('ManualProduct', [productCode, nhrn]));
const packType = complex('RequestPack', [], [{ name: 'sn', type: FIELDS.serialNumber }]);
const pack = one('Pack', packType);
const packs = one('Packs', complex('RequestPacks', [repeated('Pack', packType, 1, MAX_BULK_PACKS)]));
const reference = optional('RefClientTrxId', FIELDS.trxId);

export function codesOf(...forms: PackForm[]): string[] {
  return OPERATIONS.filter((operation) => forms.some((form) => form === operation.form)).map(({ code }) => code);
}

const itemTransaction = one(
  'Transaction',
  complex('ItemTransaction', [one('ClientTrxId', FIELDS.trxId), one('Language', FIELDS.language), reference]),
);

function item(name: string, itemProduct: Particle, codes: string[]): Element {
  const reqType = { name: 'reqType', type: oneOf(`${name}ReqType`, codes) };
  return { name, type: complex(name, [itemProduct, pack, itemTransaction], [reqType]) };
}

const anyItem: Particle = {
  min: 1,
  max: 1,
  elements: [
    // One real client sends its undos as Item.
    item('Item', product, codesOf('single', 'undo')),
    item('ItemUndo', product, codesOf('undo')),
    item('ItemMan', manualProduct, codesOf('manual')),
    item('ItemManUndo', manualProduct, codesOf('manualUndo')),
  ],
};
const items = complex('RequestTrxList', [repeated('TrxItem', complex('RequestTrxItem', [anyItem]), 1, MAX_BULK_PACKS)]);

function request(name: string, body: Particle[]): ComplexType {
  return complex(`${name}Request`, [one('Header', header), one('Body', complex(`${name}RequestBody`, body))]);
}

const productCodes = complex('ProductCodeList', [{ ...productCode, min: 0, max: MAX_PRODUCT_CODES }]);
const resultRequest = request('Result', [one('RefNMVSTrxId', FIELDS.trxId)]);

export const REQUEST_TYPES: Record<Operation['form'], ComplexType> = {
  ping: complex('PingRequest', [one('Input', FIELDS.pingText)]),
  single: request('Single', [product, pack]),
  undo: request('Undo', [product, pack, reference]),
  manual: request('Manual', [manualProduct, pack]),
  manualUndo: request('ManualUndo', [manualProduct, pack, reference]),
  bulk: request('Bulk', [product, packs]),
  bulkUndo: request('BulkUndo', [product, packs, reference]),
  bulkResult: resultRequest,
  mixedBulk: request('MixedBulk', [one('TrxList', items)]),
  mixedBulkResult: resultRequest,
  changePassword: request('ChangePassword', [one('Password', FIELDS.password), one('NewPassword', FIELDS.password)]),
  loadTerms: complex('LoadTermsRequest', [one('Header', header)]),
  acceptTerms: request('AcceptTerms', [one('Version', FIELDS.termsVersion)]),
  masterData: request('MasterData', [one('ProductCodeList', productCodes)]),
  certificate: request('Certificate', [optional('Tan', { ...FIELDS.password, name: 'Tan' })]),
};
