// The master data of invented products. They follow from the product code, so they are not stored and never change.

export interface StoredProduct {
  scheme: string;
  productCode: string;
  nhrn: string | null;
}

export interface ProductMasterData extends StoredProduct {
  name: string;
  holderId: string;
  holderName: string;
  wholesalers: string[];
}

const STEMS = ['Exampl', 'Fictiv', 'Imagin', 'Mock', 'Sampl', 'Sandbox', 'Simul', 'Test'];
const ENDINGS = ['amol', 'azine', 'icillin', 'idone', 'olol', 'oprazole', 'osartan', 'ovir'];
const FORMS = ['5 mg tablets', '20 mg capsules', '100 mg film-coated tablets', '250 µg/ml solution for injection'];
/** Some names need escaping or are not ASCII, so that a client's faults show. */
const HOLDERS = ['Example Pharma Ltd', 'Muster & Söhne Arzneimittel GmbH', 'Laboratoires Modèle SA', 'Fictiva SpA'];
const WHOLESALERS = ['Example Distribution Ltd', 'Beispiel Großhandel AG', 'Sample & Sons Logistics'];

export function masterDataOf(product: StoredProduct): ProductMasterData {
  let rest = Number(product.productCode);
  function choose(count: number): number {
    const choice = rest % count;
    rest = Math.floor(rest / count);
    return choice;
  }
  const pick = (list: string[]): string => list[choose(list.length)] as string;
  const name = `${pick(STEMS)}${pick(ENDINGS)} ${pick(FORMS)}`;
  const holder = choose(HOLDERS.length);
  return {
    ...product,
    name,
    holderId: `MAH-${1001 + holder}`,
    holderName: HOLDERS[holder] as string,
    // A product may have no designated wholesaler.
    wholesalers: WHOLESALERS.slice(0, choose(WHOLESALERS.length + 1)),
  };
}
