import { operationOf } from '../../../domain/operations.ts';
import { makeRoom, type Pdf } from '../../platform/formats/pdf.ts';
import { LABEL_HEIGHT } from '../test-packs/pdf-label.ts';

export function describeOperation(code: string): string {
  return `${code} ${operationOf(code).title}`;
}

/** Keeps a text and all its labels on one page, because a tester would overlook labels on the next page. */
export function makeRoomForLabels(pdf: Pdf, count: number, textHeight: number): void {
  makeRoom(pdf, textHeight + Math.ceil(count / 2) * LABEL_HEIGHT);
}
