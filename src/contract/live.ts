export const LIVE_PATH = '/api/live';

/** A live event names only what to fetch again. */
export type Topic = 'profile' | 'packs' | 'log' | 'baselines' | 'registrations' | 'site';

export type ServerMessage = { type: 'ready' } | { type: 'refetch'; topics: Topic[] };

/** Close code for a socket whose sign-in has ended. */
export const SIGNED_OUT = 4401;
