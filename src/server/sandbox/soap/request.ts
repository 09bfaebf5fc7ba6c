import type { PackRequest } from '../../../domain/decide.ts';
import type { Operation } from '../../../domain/operations.ts';
import type { ReturnCode } from '../../../domain/return-codes.ts';
import type { ItemList } from './item-list.ts';
import type { Tree } from './schema-checker.ts';

export interface RequestHeader {
  clientLoginId: string;
  userId: string;
  password: string;
  subUserId: string | undefined;
  softwareName: string;
  softwareVersion: string;
  clientTrxId: string;
  language: string;
}

export interface SentPack extends PackRequest {
  /** Only an item of a mixed bulk has one of its own. */
  language?: string;
}

/** A request that fits the schema. */
export interface SoapRequest {
  operation: Operation;
  /** A ping has none. */
  header?: RequestHeader;
  /** Of a bulk only the first, which put it in its set's log at once. Its job finds the sets of the rest. */
  packs: SentPack[];
  packCount: number;
  /** All packs of a bulk, in the chunks that it is stored in. */
  packChunks?(): Iterable<SentPack[]>;
  pingText?: string;
  ticket?: string;
  oldPassword?: string;
  newPassword?: string;
  termsVersion?: number;
}

export interface Fault {
  soapCode: 'Sender' | 'Receiver' | 'VersionMismatch' | 'MustUnderstand';
  returnCode: ReturnCode;
  /** Which value, where, and what is allowed. */
  detail: string;
  status?: number;
}

const FIRST_PACKS = 20;

// The tree has passed the schema, so these casts hold.
const branch = (tree: Tree, name: string): Tree => tree[name] as Tree;
const list = (tree: Tree, name: string): ItemList<Tree> => tree[name] as ItemList<Tree>;
const leaf = (tree: Tree, name: string): string => tree[name] as string;
const optionalLeaf = (tree: Tree | undefined, name: string): string | undefined => tree?.[name] as string | undefined;

function toHeader(header: Tree): RequestHeader {
  const auth = branch(header, 'Auth');
  const software = branch(header, 'UserSoftware');
  const transaction = branch(header, 'Transaction');
  return {
    clientLoginId: leaf(auth, 'ClientLoginId'),
    userId: leaf(auth, 'UserId'),
    password: leaf(auth, 'Password'),
    subUserId: optionalLeaf(auth, 'SubUserId'),
    softwareName: leaf(software, 'name'),
    softwareVersion: leaf(software, 'version'),
    clientTrxId: leaf(transaction, 'ClientTrxId'),
    language: leaf(transaction, 'Language'),
  };
}

function toPack(operation: string, product: Tree, pack: Tree, clientTrxId: string, reference: Tree): SentPack {
  const code = branch(product, 'ProductCode');
  const batch = product.Batch as Tree | undefined;
  return {
    operation,
    scheme: leaf(code, 'scheme'),
    productCode: leaf(code, 'text'),
    batchId: optionalLeaf(batch, 'Id'),
    expiryDate: optionalLeaf(batch, 'ExpDate'),
    serialNumber: leaf(pack, 'sn'),
    clientTrxId,
    refClientTrxId: optionalLeaf(reference, 'RefClientTrxId'),
  };
}

function toMixedItem(choice: Tree): SentPack {
  const item = Object.values(choice)[0] as Tree;
  const transaction = branch(item, 'Transaction');
  const pack = toPack(
    leaf(item, 'reqType'),
    branch(item, 'Product'),
    branch(item, 'Pack'),
    leaf(transaction, 'ClientTrxId'),
    transaction,
  );
  pack.language = leaf(transaction, 'Language');
  return pack;
}

function bulkPacks(
  items: ItemList<Tree>,
  toSentPack: (item: Tree) => SentPack,
): Pick<SoapRequest, 'packs' | 'packCount' | 'packChunks'> {
  const [first = []] = items.chunks();
  return {
    packs: first.slice(0, FIRST_PACKS).map(toSentPack),
    packCount: items.length,
    *packChunks() {
      for (const chunk of items.chunks()) yield chunk.map(toSentPack);
    },
  };
}

export function toRequest(operation: Operation, root: Tree): SoapRequest {
  if (operation.form === 'ping') return { operation, packs: [], packCount: 0, pingText: leaf(root, 'Input') };
  const header = toHeader(branch(root, 'Header'));
  const body = branch(root, 'Body');
  const request: SoapRequest = { operation, header, packs: [], packCount: 0 };
  const ofProduct = (pack: Tree): SentPack =>
    toPack(operation.code, branch(body, 'Product'), pack, header.clientTrxId, body);
  switch (operation.form) {
    case 'bulk':
    case 'bulkUndo':
      return { ...request, ...bulkPacks(list(branch(body, 'Packs'), 'Pack'), ofProduct) };
    case 'mixedBulk':
      return { ...request, ...bulkPacks(list(branch(body, 'TrxList'), 'TrxItem'), toMixedItem) };
    case 'bulkResult':
    case 'mixedBulkResult':
      return { ...request, ticket: leaf(body, 'RefNMVSTrxId') };
    case 'changePassword':
      return { ...request, oldPassword: leaf(body, 'Password'), newPassword: leaf(body, 'NewPassword') };
    case 'acceptTerms':
      return { ...request, termsVersion: Number(leaf(body, 'Version')) };
    case 'loadTerms':
      return request;
    default:
      return { ...request, packs: [ofProduct(branch(body, 'Pack'))], packCount: 1 };
  }
}
