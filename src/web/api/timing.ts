export const HTTP_TIMEOUT = 300_000;
export const READINESS_INTERVAL = 900_000;
export const DEBOUNCE_DELAY = 1000;
