import { MAX_BULK_PACKS, type Operation } from '../operations.ts';
import { FIELDS, oneOf } from './field-types.ts';
import { codesOf, productCode } from './request-types.ts';
import {
  type Attribute,
  type ComplexType,
  complex,
  one,
  optional,
  type Particle,
  repeated,
  type SimpleType,
} from './schema-model.ts';

const auth = complex('ResponseAuth', [
  one('ClientLoginId', FIELDS.clientLoginId),
  one('UserId', FIELDS.userId),
  optional('SubUserId', FIELDS.subUserId),
]);
const transactionParts = [
  one('Language', FIELDS.language),
  one('ClientTrxId', FIELDS.trxId),
  one('NMVSTrxId', FIELDS.nmvsTrxId),
  one('Timestamp', FIELDS.dateTime),
];
const transaction = complex('ResponseTransaction', transactionParts);
const notification = complex(
  'Notification',
  [],
  [
    { name: 'notificationCode', type: FIELDS.notificationCode },
    { name: 'notificationDesc', type: FIELDS.description, optional: true },
  ],
);

function headerWith(name: string, transactionType: ComplexType): ComplexType {
  const notifications = repeated('Notification', notification, 0, Number.POSITIVE_INFINITY);
  return complex(name, [one('Auth', auth), one('Transaction', transactionType), notifications]);
}

const header = headerWith('ResponseHeader', transaction);
const bulkResultHeader = headerWith(
  'BulkResultHeader',
  complex('BulkResultTransaction', [
    ...transactionParts,
    optional('ReqType', oneOf('BulkReqType', codesOf('bulk', 'bulkUndo'))),
  ]),
);

const returnCode = one(
  'ReturnCode',
  complex(
    'ReturnCode',
    [],
    [
      { name: 'code', type: FIELDS.returnCode },
      { name: 'desc', type: FIELDS.description },
      { name: 'alertId', type: FIELDS.alertId, optional: true },
    ],
  ),
);

const productInfo = complex(
  'ProductInfoRef',
  [],
  [
    { name: 'date', type: FIELDS.date, optional: true },
    { name: 'modified', type: FIELDS.flag, optional: true },
  ],
);
const batch = complex('ResponseBatch', [
  one('Id', FIELDS.batchId),
  optional('ExpDate', FIELDS.expiryDate),
  optional('ExpDateNMVS', FIELDS.date),
]);
const product = complex('ResponseProduct', [
  productCode,
  optional('IntermarketFlag', FIELDS.flag),
  optional('NHRN', FIELDS.nhrn),
  optional('ProductInfoRef', productInfo),
  optional('Batch', batch),
]);

const packAttributes: Attribute[] = [
  { name: 'sn', type: FIELDS.serialNumber },
  { name: 'state', type: FIELDS.state },
];
const reasons = repeated('Reason', FIELDS.reason, 0, Number.POSITIVE_INFINITY);
const pack = complex('ResponsePack', [reasons], packAttributes);
const resultPack = complex('ResultPack', [reasons, returnCode], packAttributes);

const resultItem = complex(
  'ResultTrxItem',
  [one('Transaction', transaction), one('Product', product), one('Pack', resultPack)],
  [{ name: 'reqType', type: oneOf('ResultReqType', codesOf('single', 'undo', 'manual', 'manualUndo')) }],
);

const terms = complex('TermsAndConditions', [
  one('Version', FIELDS.termsVersion),
  one('Text', FIELDS.termsText),
  one('StartDate', FIELDS.dateTime),
  one('AcceptedByUser', FIELDS.flag),
]);

const label: SimpleType = { ...FIELDS.description, name: 'Label' };
const masterProduct = complex('MasterDataProduct', [
  productCode,
  optional('Name', label),
  optional('NHRN', FIELDS.nhrn),
  optional('MahId', label),
  optional('MahName', label),
  one('Wholesalers', complex('Wholesalers', [repeated('Wholesaler', label, 0, Number.POSITIVE_INFINITY)])),
]);
const productList = complex('ProductList', [repeated('Product', masterProduct, 0, Number.POSITIVE_INFINITY)]);

const certificate: ComplexType = {
  ...complex(
    'Cert',
    [],
    [
      { name: 'name', type: label },
      { name: 'passphrase', type: FIELDS.password },
    ],
  ),
  text: { name: 'Pkcs12', base: 'base64Binary', allowed: 'a PKCS#12 file in base64' },
};

function response(name: string, body: Particle[], headerType = header): ComplexType {
  const bodyType = complex(`${name}ResponseBody`, [...body, returnCode]);
  return complex(`${name}Response`, [one('Header', headerType), one('Body', bodyType)]);
}

const single = response('Single', [optional('Product', product), optional('Pack', pack)]);
const plain = response('Plain', []);
const resultPacks = complex('ResultPacks', [repeated('Pack', resultPack, 0, MAX_BULK_PACKS)]);
const resultItems = complex('ResultTrxList', [repeated('TrxItem', resultItem, 0, MAX_BULK_PACKS)]);

export const RESPONSE_TYPES: Record<Operation['form'], ComplexType> = {
  ping: complex('PingResponse', [one('Output', FIELDS.pingText)]),
  single,
  undo: single,
  manual: single,
  manualUndo: single,
  bulk: plain,
  bulkUndo: plain,
  bulkResult: response('BulkResult', [optional('Product', product), optional('Packs', resultPacks)], bulkResultHeader),
  mixedBulk: plain,
  mixedBulkResult: response('MixedBulkResult', [optional('TrxList', resultItems)]),
  changePassword: plain,
  loadTerms: response('LoadTerms', [optional('TermsAndConditions', terms)]),
  acceptTerms: plain,
  masterData: response('MasterData', [optional('ProductList', productList)]),
  certificate: response('Certificate', [optional('Cert', certificate)]),
};
