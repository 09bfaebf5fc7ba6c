export const LIVE_PATH = '/api/live';

/** A live event carries no data. It only names the topic that the page should fetch again. */
export type Topic =
  | 'profile'
  | 'team'
  | 'activity'
  | 'packs'
  | 'log'
  // The log has grown, and its earlier calls are as they were.
  | 'new-calls'
  | 'baselines'
  | 'screenshots'
  | 'registrations'
  | 'comments'
  | 'support'
  | 'suppliers'
  | 'notices'
  | 'content'
  | 'site';

export const TELEMETRY_KINDS = ['sws_login', 'document_download', 'analytics_event'] as const;
export const TELEMETRY_QUEUE_LENGTH = 10;
export const TELEMETRY_INTERVAL = 3000;

export interface TelemetryEvent {
  kind: (typeof TELEMETRY_KINDS)[number];
  name: string;
}

export type ClientMessage =
  { type: 'auth'; token: string } | { type: 'telemetry'; batch: number; events: TelemetryEvent[] };
export type ServerMessage = { type: 'ready' } | { type: 'refetch'; topics: Topic[] } | { type: 'ack'; batch: number };

/** Close code for a socket whose sign-in has ended. */
export const SIGNED_OUT = 4401;
