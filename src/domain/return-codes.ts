/** Real clients accept only a fixed list of codes, so the sandbox never answers with any other code. */
export const RETURN_CODES = {
  NMVS_SUCCESS: 'Successfully processed.',
  NMVS_FE_GR_01: 'The product code is not a GTIN of 14 digits.',
  NMVS_FE_GR_04: 'The check digit of the GTIN is wrong.',
  NMVS_FE_LOT_07: 'The expiry date is not a day of the calendar.',
  NMVS_NC_PC_01: 'The product code is unknown.',
  NMVS_FE_LOT_03: 'Neither the batch nor the serial number is known for this product.',
  NMVS_NC_PC_02: 'The serial number is unknown.',
  NMVS_FE_LOT_13: 'The serial number is known, but belongs to another batch.',
  NMVS_FE_LOT_12: 'The expiry date differs from that of the batch.',
  NMVS_NC_PCK_23: 'You have already dispensed this pack.',
  NMVS_NC_PCK_22: 'The pack is already inactive.',
  NMVS_NC_PCK_30: 'The batch is expired or recalled, or the product is withdrawn.',
  NMVS_NC_PCK_19: 'The pack belongs to another market and is already in the state asked for.',
  NMVS_NC_PCK_27: 'The pack belongs to another market and is inactive for another reason.',
  NMVS_NC_PCK_06: 'The pack is not in the state that this operation undoes.',
  NMVS_NC_PCK_29: 'Nothing can be undone: the pack is active, expired, recalled or withdrawn.',
  NMVS_NC_PCK_21: 'Only the user who set this state can undo it.',
  NMVS_NC_PCK_20: 'The state was set more than 240 hours ago and can no longer be undone.',
  NMVS_FE_TX_05: 'RefClientTrxId is not the id of the transaction that set this state.',
  NMVS_FE_SN_01: 'A serial number occurs twice, so the whole bulk is refused.',
  NMVS_FE_TX_02: 'No result is ready for this transaction id. Ask again later, or check the id.',
  NMVS_FE_AU_01: 'The login id, user id or password is wrong.',
  NMVS_FE_AU_05: 'The password was wrong four times in a row, and the user is now locked.',
  NMVS_FE_AU_02: 'The user is locked.',
  NMVS_FE_AU_11: 'The password has expired. Change it with G445.',
  NMVS_FE_AU_23: 'The new terms were not accepted in time. Load them with G482 and accept them with G483.',
  NMVS_FE_AU_03: 'The role of this user does not allow this operation.',
  NMVS_FE_PKI_06: 'The client certificate belongs to another user, or has been replaced.',
  NMVS_FE_PKI_01: 'The client certificate has expired.',
  NMVS_FE_AU_10: 'The old password is wrong.',
  NMVS_FE_PMS_02: 'The new password is the same as the present one.',
  NMVS_FE_PMS_03: 'The new password is one of the last 20.',
  NMVS_FE_PMS_04: 'The new password does not meet the password policy.',
  NMVS_NC_PMS_23: 'This version of the terms is not waiting for acceptance.',
  NMVS_TE_XM_01: 'The request is not well-formed XML.',
  NMVS_TE_XM_02: 'The request does not fit the schema.',
  NMVS_TE_TX_03: 'Too many requests. Wait, then send this one again.',
  NMVS_TE_REQ_01: 'The service is temporarily unavailable. Send the request again later.',
  NMVS_ERROR: 'An unexpected error occurred. Verify the pack before you send the request again.',
} as const;
export type ReturnCode = keyof typeof RETURN_CODES;
export const RETURN_CODE_NAMES = Object.keys(RETURN_CODES) as [ReturnCode, ...ReturnCode[]];

export const NOTIFICATIONS = {
  NMVS_NOTIFY_AU_02: 'The password expires within 14 days. Change it with G445.',
  NMVS_NOTIFY_PMS_01: 'New terms wait for acceptance. Load them with G482 and accept them with G483.',
} as const;
export type Notification = keyof typeof NOTIFICATIONS;

/** How the log groups calls: successful, refused with an alert, or refused without an alert. */
export const OUTCOMES = ['SUCCESS', 'ALERT', 'REFUSED'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf(code: ReturnCode, alert: boolean): Outcome {
  if (code === 'NMVS_SUCCESS') return 'SUCCESS';
  return alert ? 'ALERT' : 'REFUSED';
}
