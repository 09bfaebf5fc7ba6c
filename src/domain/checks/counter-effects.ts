// What a wrong report of the ANSWERS check would mean at a pharmacy's counter.
import type { Shown } from './names.ts';

const CALLED_FORGED = 'The pharmacist would suspect a forgery, and would report a genuine pack.';

/** For each true answer: the effect of showing each other value. */
const EFFECTS: { [Truth in Shown]: Record<Exclude<Shown, Truth>, string> } = {
  OK: {
    INACTIVE: 'The pharmacist would refuse a good pack, and the patient might leave without their medicine.',
    EXPIRED: 'The pharmacist would throw away a good pack that has not expired.',
    RECALLED: 'The pharmacist would send back a good batch, and might alarm the patients who take it.',
    WITHDRAWN: 'The pharmacist would stop supplying a medicine that is still on the market.',
    UNKNOWN: CALLED_FORGED,
    NO_ANSWER: 'The patient would wait for a check that has already succeeded.',
  },
  INACTIVE: {
    OK: 'A patient would get a pack that is recorded as supplied, stolen, destroyed or blocked. It could be a copy of a real pack.',
    EXPIRED: 'The pack would be thrown away as expired, and nobody would ask why it is on the shelf.',
    RECALLED: 'The pharmacist would send back the whole batch, and would not investigate the one pack that is wrong.',
    WITHDRAWN: 'The pharmacist would remove the whole product, and would not investigate the one pack that is wrong.',
    UNKNOWN: 'The pharmacist would not learn what happened to the pack, for example that it was stolen.',
    NO_ANSWER: 'The pharmacist would blame the connection, and might supply a pack that must not be supplied.',
  },
  EXPIRED: {
    OK: 'A patient would get expired medicine, which may no longer work.',
    INACTIVE: 'The pack would be refused, but the other expired packs of its batch would stay on the shelf.',
    RECALLED: 'The pharmacist would look for a recall that does not exist, and might alarm patients.',
    WITHDRAWN: 'The pharmacist would remove the whole product, although only this batch has expired.',
    UNKNOWN: CALLED_FORGED,
    NO_ANSWER: 'The pharmacist would blame the connection, and might supply expired medicine.',
  },
  RECALLED: {
    OK: 'A patient would get medicine that was recalled, and that may harm them.',
    INACTIVE: 'The pack would be refused, but the rest of the recalled batch would stay on the shelf.',
    EXPIRED: 'The pack would be thrown away, and nobody would warn the patients who already have the recalled batch.',
    WITHDRAWN: 'The pharmacist would remove the safe batches too, and would not follow the steps of the recall.',
    UNKNOWN: 'The pharmacist would report a forgery, and would miss the recall.',
    NO_ANSWER: 'The pharmacist would blame the connection, and might supply recalled medicine.',
  },
  WITHDRAWN: {
    OK: 'A patient would get a medicine that was taken off the market.',
    INACTIVE: 'The pack would be refused, but the other packs of the withdrawn product would stay on the shelf.',
    EXPIRED: 'The pharmacist would try a newer pack or order more, although the whole product was withdrawn.',
    RECALLED: 'The pharmacist would remove only this batch, although the whole product was withdrawn.',
    UNKNOWN: 'The pharmacist would report a forgery, and would miss that the product was withdrawn.',
    NO_ANSWER: 'The pharmacist would blame the connection, and might supply a withdrawn medicine.',
  },
  UNKNOWN: {
    OK: 'A patient would get a pack that may be forged.',
    INACTIVE: 'The pack would be refused, but nobody would report that it may be forged.',
    EXPIRED: 'A pack that may be forged would be thrown away, and the evidence would be lost.',
    RECALLED: 'A pack that may be forged would be sent back with a recall, and nobody would investigate it.',
    WITHDRAWN: 'A pack that may be forged would be sent back as withdrawn, and nobody would investigate it.',
    NO_ANSWER: 'The pharmacist would blame the connection, and might supply a pack that may be forged.',
  },
  NO_ANSWER: {
    OK: 'The pharmacist would trust a pack that was never checked. It could be forged or recalled.',
    INACTIVE: 'The pharmacist would refuse a pack that may be good, and would not try again.',
    EXPIRED: 'The pharmacist would throw away a pack that may be good, and would not try again.',
    RECALLED: 'The pharmacist would look for a recall that nobody has announced, and would not try again.',
    WITHDRAWN: 'The pharmacist would stop supplying a medicine because of a technical failure.',
    UNKNOWN: 'The pharmacist would report a forgery because of a technical failure.',
  },
};

const WITHOUT_ALERT_ID =
  'The pharmacist would refuse the pack, but could not name the alert to the people who investigate it.';

/** For a step that failed. If it reported the right value, then its alert id was wrong or missing. */
export function effectAtCounter(truth: Shown, reported: Shown): string | undefined {
  if (truth === reported) return truth === 'UNKNOWN' ? WITHOUT_ALERT_ID : undefined;
  const effects: Partial<Record<Shown, string>> = EFFECTS[truth];
  return effects[reported];
}
