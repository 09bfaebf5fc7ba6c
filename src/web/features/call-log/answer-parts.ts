// Takes a response of the sandbox apart, and says what each part means.
import type { PackState, Reason } from '../../../domain/operations.ts';

export interface AnswerPart {
  /** As it is written in the XML. An attribute starts with @. */
  name: string;
  value: string;
  meaning: string;
}

/** A bulk's result repeats its parts for each pack. */
export const MOST_PARTS = 40;

const STATES: Record<PackState, string> = {
  ACTIVE: 'After this call, the pack is active, so it may be supplied.',
  INACTIVE: 'After this call, the pack is not active. The reason says why.',
  UNKNOWN: 'The system cannot match these values to a pack. It must not be supplied.',
};

const REASONS: Record<Reason, string> = {
  SUPPLIED: 'The pack was dispensed.',
  DESTROYED: 'The pack was marked as destroyed. This cannot be undone.',
  EXPORTED: 'The pack was exported from the EU.',
  SAMPLE: 'The pack was given to an authority as a sample.',
  FREESAMPLE: 'The pack was given away as a free sample.',
  LOCKED: 'A wholesaler or manufacturer has locked the pack.',
  STOLEN: 'The pack was reported as stolen. This cannot be undone.',
  CHECKED_OUT: 'The pack was taken out of the system for repacking.',
  RECALLED: 'The pack’s batch was recalled.',
  EXPIRED: 'The pack’s batch has expired.',
  WITHDRAWN: 'The product was withdrawn from the market.',
};

type Meaning = string | ((value: string, element: Element) => string | null | undefined);
const oneOf =
  (meanings: Record<string, string>): Meaning =>
  (value) =>
    meanings[value];

/** The key is an element with its parent, or an attribute with its element. */
const MEANINGS: Record<string, Meaning> = {
  'ReturnCode/@code': (_, element) => attributeOf(element, 'desc'),
  'ReturnCode/@alertId': 'The call raised an alert. Show this id to the user, who must quote it in the investigation.',
  'Pack/@sn': 'The serial number that this answer is about.',
  'Pack/@state': oneOf(STATES),
  'Pack/Reason': oneOf(REASONS),
  'Product/ProductCode': (_, element) => `The product’s ${attributeOf(element, 'scheme')}.`,
  'Product/IntermarketFlag': (value) =>
    value === 'true'
      ? 'The pack belongs to another market, whose system answered.'
      : 'The pack belongs to this market.',
  'Product/NHRN': 'The product’s national reimbursement number.',
  'Product/Name': 'The product’s name.',
  'Product/MahName': 'The company that holds the marketing authorisation.',
  'Wholesalers/Wholesaler': 'A wholesaler that stores and distributes the product for that company.',
  'Batch/Id': 'The batch.',
  'Batch/ExpDate': 'The expiry date as YYMMDD. Day 00 means the end of the month.',
  'Batch/ExpDateNMVS': 'The expiry date that the system holds, as a full date.',
  'Notification/@notificationCode': (_, element) => attributeOf(element, 'notificationDesc'),
  'Transaction/ClientTrxId': 'Your own id for the call. An undo can refer to it.',
  'Transaction/NMVSTrxId': 'The system’s id for the call. Store it. For a bulk, it is the ticket for the result.',
  'Transaction/Timestamp': 'When the system answered.',
  'Transaction/ReqType': 'The operation of the bulk whose result this is.',
  'TrxItem/@reqType': 'The operation of this item of the mixed bulk.',
  'TermsAndConditions/Version': 'The version of the terms. Send it in a G483 to accept them.',
  'TermsAndConditions/Text': 'The terms. Show them to the user.',
  'TermsAndConditions/StartDate': 'When these terms began.',
  'TermsAndConditions/AcceptedByUser': 'Whether this user has accepted them.',
  'Code/Value': 'This is a SOAP fault. Sender means that the request must be fixed before it is sent again.',
  'Reason/Text': 'The return code of the fault, and its description.',
  Output: 'The text of your ping. A ping from the portal does not test your own connection or certificate.',
};

function attributeOf(element: Element, name: string): string | undefined {
  return [...element.attributes].find(({ localName }) => localName === name)?.value;
}

function partsOf(element: Element): AnswerPart[] {
  const { localName, parentElement, attributes, textContent } = element;
  const found = [
    ...(element.children.length === 0 ? [[localName, `${parentElement?.localName}/${localName}`, textContent]] : []),
    ...[...attributes].map(({ localName: name, value }) => [`${localName}/@${name}`, '', value]),
  ];
  return found.flatMap(([name = '', path = '', value = '']) => {
    const known = MEANINGS[path] ?? MEANINGS[name];
    const meaning = typeof known === 'function' ? known(value, element) : known;
    return meaning ? [{ name: ['Id', 'Value', 'Text'].includes(name) ? path : name, value, meaning }] : [];
  });
}

/** The overall return code comes first, and the header last. Gives nothing for a response that is hidden or cut. */
export function answerParts(xml: string): AnswerPart[] {
  // A browser's page for a parser error has styles that the portal's content policy forbids.
  if (!/Envelope>\s*$/.test(xml)) return [];
  const elements = [...new DOMParser().parseFromString(xml, 'application/xml').getElementsByTagName('*')];
  function rank(element: Element): number {
    if (element.localName === 'ReturnCode' && element.parentElement?.localName === 'Body') return 0;
    return element.closest('Header') ? 2 : 1;
  }
  return [0, 1, 2].flatMap((wanted) => elements.filter((element) => rank(element) === wanted).flatMap(partsOf));
}
