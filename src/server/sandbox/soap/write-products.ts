import type { ProductMasterData } from '../../../domain/master-data.ts';
import type { ProductList } from '../messages/outcome.ts';
import { element, textElement } from './write-elements.ts';

function writeProduct(product: ProductMasterData): string {
  const { scheme, productCode, name, nhrn, holderId, holderName, wholesalers } = product;
  const parts = [
    `<ns1:ProductCode ns1:scheme="${scheme}">${productCode}</ns1:ProductCode>`,
    textElement('Name', name),
    textElement('NHRN', nhrn ?? undefined),
    textElement('MahId', holderId),
    textElement('MahName', holderName),
    element('Wholesalers', wholesalers.map((wholesaler) => textElement('Wholesaler', wholesaler)).join('')),
  ];
  return element('Product', parts.join(''));
}

export async function* writeProductList({ products }: ProductList): AsyncGenerator<string> {
  yield '<ns1:ProductList>';
  for await (const chunk of products()) yield chunk.map(writeProduct).join('');
  yield '</ns1:ProductList>';
}
