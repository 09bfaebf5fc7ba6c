import { MINUTE } from '../domain/time.ts';

/** How long the QR code for a new authenticator app can be confirmed. */
export const ENROLMENT_LIFETIME = 30 * MINUTE;
