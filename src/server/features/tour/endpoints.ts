import { documentRoutes } from '../../../contract/documents.ts';
import { type Endpoint, endpoint } from '../../platform/http/endpoint.ts';
import type { Platform } from '../../platform/platform.ts';
import { replaceTour, tourCaptions, tourVideo } from './tour.ts';

export function tourEndpoints({ db, transact }: Platform): Endpoint[] {
  return [
    endpoint(documentRoutes.video, () => tourVideo(db)),
    endpoint(documentRoutes.captions, () => tourCaptions(db)),
    endpoint(documentRoutes.replaceVideo, ({ caller, body }) =>
      transact((t) => replaceTour(t, caller.email, body.file, body.captions)),
    ),
  ];
}
