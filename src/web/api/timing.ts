export const HTTP_TIMEOUT = 300_000;
export const READINESS_INTERVAL = 900_000;
export const DEBOUNCE_DELAY = 1000;

/** Polling is needed because the server sends no event when scheduled maintenance starts or ends. */
export const POLLED_FOR_MAINTENANCE = { refetchInterval: 60_000 };
