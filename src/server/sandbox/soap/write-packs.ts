import { escapeXml } from '../../../domain/soap/xml.ts';
import type { SentPack } from '../messages/command.ts';
import type { AnsweredPack, BulkResult, PackAnswer } from '../messages/outcome.ts';
import { element, textElement, writeReturnCode, writeTransaction } from './write-elements.ts';

/** Clients fail on a product without a batch. An unknown pack that was entered by hand has no batch, so it gets this one. */
const NO_BATCH = { batchId: 'UNKNOWN', expiryDate: '000100' };

/** Larger strings would be freed only by a full garbage collection. */
const ITEMS_PER_PIECE = 100;

function writeProduct(sent: SentPack, { batch, nhrn = sent.nhrn }: Pick<PackAnswer, 'batch' | 'nhrn'>): string {
  const { batchId = NO_BATCH.batchId, expiryDate = NO_BATCH.expiryDate } = batch ?? sent;
  const code = `<ns1:ProductCode ns1:scheme="${sent.scheme}">${sent.productCode}</ns1:ProductCode>`;
  const flag = batch?.intermarket ? element('IntermarketFlag', 'true') : '';
  const ofBatch = element('Batch', textElement('Id', batchId) + element('ExpDate', expiryDate));
  return element('Product', code + flag + textElement('NHRN', nhrn) + ofBatch);
}

function writePack(sent: SentPack, answer: PackAnswer, returnCode = ''): string {
  const content = textElement('Reason', answer.reason) + returnCode;
  return `<ns1:Pack ns1:sn="${escapeXml(sent.serialNumber)}" ns1:state="${answer.state}"${content ? `>${content}</ns1:Pack>` : '/>'}`;
}

export function writeSinglePack(sent: SentPack, answer: PackAnswer): string {
  return writeProduct(sent, answer) + writePack(sent, answer);
}

/** In a bulk's result, each pack has its own return code. */
function writeBulkPack({ sent, answer, nmvsTrxId }: AnsweredPack): string {
  return writePack(sent, answer, writeReturnCode(answer, nmvsTrxId));
}

function writeMixedItem(item: AnsweredPack): string {
  const { sent, answer, nmvsTrxId, decidedAt } = item;
  const { language = 'eng', clientTrxId } = sent;
  const transaction = writeTransaction({ language, clientTrxId, nmvsTrxId, timestamp: decidedAt });
  return `<ns1:TrxItem ns1:reqType="${sent.operation}">${transaction}${writeProduct(sent, answer)}${writeBulkPack(item)}</ns1:TrxItem>`;
}

/** Gives the XML in pieces, because a whole result may not fit in memory. */
export async function* writeBulkResult({ operation, chunks }: BulkResult): AsyncGenerator<string> {
  const isMixed = operation.form === 'mixedBulk';
  let opening: string | undefined;
  for await (const chunk of chunks()) {
    if (!opening && chunk[0]) {
      const { sent, answer } = chunk[0];
      opening = isMixed ? '<ns1:TrxList>' : `${writeProduct(sent, { nhrn: answer.nhrn })}<ns1:Packs>`;
      yield opening;
    }
    for (let first = 0; first < chunk.length; first += ITEMS_PER_PIECE) {
      const items = chunk.slice(first, first + ITEMS_PER_PIECE);
      yield items.map(isMixed ? writeMixedItem : writeBulkPack).join('');
    }
  }
  yield isMixed ? '</ns1:TrxList>' : '</ns1:Packs>';
}
