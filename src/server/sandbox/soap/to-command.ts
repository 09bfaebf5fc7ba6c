import type { Operation } from '../../../domain/operations.ts';
import type {
  BulkPacks,
  CommandBody,
  CommandHeader,
  Ping,
  ProductCode,
  SentPack,
  UserCommand,
} from '../messages/command.ts';
import type { ItemList } from './item-list.ts';
import type { Tree } from './schema-checker.ts';

const FIRST_PACKS = 20;

// The tree has passed the schema, so these casts are safe.
const branch = (tree: Tree, name: string): Tree => tree[name] as Tree;
const list = (tree: Tree, name: string): ItemList<Tree> => tree[name] as ItemList<Tree>;
const leaf = (tree: Tree, name: string): string => tree[name] as string;
const optionalLeaf = (tree: Tree | undefined, name: string): string | undefined => tree?.[name] as string | undefined;

function toHeader(header: Tree): CommandHeader {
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

function toProductCode(code: Tree): ProductCode {
  return { scheme: leaf(code, 'scheme'), productCode: leaf(code, 'text') };
}

function toPack(operation: string, product: Tree, pack: Tree, clientTrxId: string, reference: Tree): SentPack {
  const code = branch(product, 'ProductCode');
  const batch = product.Batch as Tree | undefined;
  return {
    operation,
    scheme: leaf(code, 'scheme'),
    productCode: leaf(code, 'text'),
    nhrn: optionalLeaf(product, 'NHRN'),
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

function bulkPacks(items: ItemList<Tree>, toSentPack: (item: Tree) => SentPack): BulkPacks {
  const [first = []] = items.chunks();
  return {
    firstPacks: first.slice(0, FIRST_PACKS).map(toSentPack),
    packCount: items.length,
    *chunks() {
      for (const chunk of items.chunks()) yield chunk.map(toSentPack);
    },
  };
}

function toBody(operation: Operation, header: CommandHeader, body: Tree): CommandBody {
  const ofProduct = (pack: Tree): SentPack =>
    toPack(operation.code, branch(body, 'Product'), pack, header.clientTrxId, body);
  switch (operation.form) {
    case 'bulk':
    case 'bulkUndo':
      return { kind: 'bulk', ...bulkPacks(list(branch(body, 'Packs'), 'Pack'), ofProduct) };
    case 'mixedBulk':
      return { kind: 'bulk', ...bulkPacks(list(branch(body, 'TrxList'), 'TrxItem'), toMixedItem) };
    case 'bulkResult':
    case 'mixedBulkResult':
      return { kind: 'bulkResult', ticket: leaf(body, 'RefNMVSTrxId') };
    case 'changePassword':
      return { kind: 'changePassword', oldPassword: leaf(body, 'Password'), newPassword: leaf(body, 'NewPassword') };
    case 'acceptTerms':
      return { kind: 'acceptTerms', termsVersion: Number(leaf(body, 'Version')) };
    case 'loadTerms':
      return { kind: 'loadTerms' };
    case 'masterData': {
      const codes = branch(body, 'ProductCodeList').ProductCode as ItemList<Tree> | undefined;
      return { kind: 'masterData', codes: [...(codes?.chunks() ?? [])].flat().map(toProductCode) };
    }
    case 'certificate': {
      const tan = optionalLeaf(body, 'Tan');
      return tan === undefined ? { kind: 'renewCertificate' } : { kind: 'certificateByTan', tan };
    }
    default:
      return { kind: 'pack', pack: ofProduct(branch(body, 'Pack')) };
  }
}

export function toCommand(operation: Operation, root: Tree): UserCommand | Ping {
  if (operation.form === 'ping') return { kind: 'ping', operation, text: leaf(root, 'Input') };
  const header = toHeader(branch(root, 'Header'));
  return { operation, header, ...toBody(operation, header, branch(root, 'Body')) };
}
