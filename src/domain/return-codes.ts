// The codes with their texts. A text is written into an XML attribute as it is, so it must not contain &, < or ".
import {
  type CodeFamily,
  familyOf,
  type Notification,
  RETURN_CODE_NAMES,
  type ReturnCode,
} from './return-code-names.ts';

export * from './return-code-names.ts';

/** The codes that the sandbox gives by itself. */
const OF_RULES: Partial<Record<ReturnCode, string>> = {
  NMVS_SUCCESS: 'Successfully processed.',
  NMVS_ERROR: 'An unexpected error occurred. Verify the pack before you send the request again.',
  NMVS_FE_AU_01: 'The login id, user id or password is wrong.',
  NMVS_FE_AU_02: 'The user is locked.',
  NMVS_FE_AU_03: 'The role of this user does not allow this operation.',
  NMVS_FE_AU_05: 'The password was wrong four times in a row, and the user is now locked.',
  NMVS_FE_AU_10: 'The old password is wrong.',
  NMVS_FE_AU_11: 'The password has expired. Change it with G445.',
  NMVS_FE_AU_23: 'The new terms were not accepted in time. Load them with G482 and accept them with G483.',
  NMVS_FE_GR_01: 'The product code is not a GTIN of 14 digits.',
  NMVS_FE_GR_04: 'The check digit of the product code is wrong.',
  NMVS_FE_LOT_03: 'Neither the batch nor the serial number is known for this product.',
  NMVS_FE_LOT_07: 'The expiry date is not a day of the calendar.',
  NMVS_FE_LOT_12: 'The expiry date differs from that of the batch.',
  NMVS_FE_LOT_13: 'The serial number is known, but belongs to another batch.',
  NMVS_FE_PKI_01: 'The client certificate has expired.',
  NMVS_FE_PKI_06: 'The client certificate belongs to another user, or has been replaced.',
  NMVS_FE_PKI_07:
    'No certificate is ready: the TAN is wrong or used, or the present certificate has more than 60 days left.',
  NMVS_FE_PMS_02: 'The new password is the same as the present one.',
  NMVS_FE_PMS_03: 'The new password is one of the last 20.',
  NMVS_FE_PMS_04: 'The new password does not meet the password policy.',
  NMVS_FE_SN_01: 'A serial number occurs twice, so the whole bulk is refused.',
  NMVS_FE_TX_02: 'No result is ready for this transaction id. Ask again later, or check the id.',
  NMVS_FE_TX_05: 'RefClientTrxId is not the id of the transaction that set this state.',
  NMVS_NC_PC_01: 'The product code is unknown.',
  NMVS_NC_PC_02: 'The serial number is unknown.',
  NMVS_NC_PCK_06: 'The pack is not in the state that this operation undoes.',
  NMVS_NC_PCK_19: 'The pack belongs to another market and is already in the state asked for.',
  NMVS_NC_PCK_20: 'The state was set more than 240 hours ago and can no longer be undone.',
  NMVS_NC_PCK_21: 'Only the user who set this state can undo it.',
  NMVS_NC_PCK_22: 'The pack is already inactive.',
  NMVS_NC_PCK_23: 'You have already dispensed this pack.',
  NMVS_NC_PCK_27: 'The pack belongs to another market and is inactive for another reason.',
  NMVS_NC_PCK_29: 'Nothing can be undone: the pack is active, expired, recalled or withdrawn.',
  NMVS_NC_PCK_30: 'The batch is expired or recalled, or the product is withdrawn.',
  NMVS_NC_PMS_23: 'This version of the terms is not waiting for acceptance.',
  NMVS_TE_REQ_01: 'The service is temporarily unavailable. Send the request again later.',
  NMVS_TE_TX_03: 'Too many requests. Wait, then send this one again.',
  NMVS_TE_XM_01: 'The request is not well-formed XML.',
  NMVS_TE_XM_02: 'The request does not fit the schema.',
};

/** The other codes whose meaning is public. Only a condition gives them. */
const OF_CONDITIONS: Partial<Record<ReturnCode, string>> = {
  NMVS_FE_LOT_15: 'Neither the batch nor the serial number is known for this product.',
  NMVS_FE_LOT_17: 'The expiry date differs from that of the batch.',
  NMVS_FE_LOT_18: 'The serial number is known, but belongs to another batch.',
  NMVS_FE_TX_10: 'A SubUserId is required.',
  NMVS_NC_PC_06: 'The product is not in the system.',
  NMVS_NC_PC_14: 'The serial number is unknown.',
  NMVS_NC_PC_15: 'The product is outside the scope of the regulation. The pack need not be verified.',
  NMVS_NC_PCK_26: 'The pack is outside the scope of the regulation, and need not be verified.',
  NMVS_NC_PCK_28: 'The pack belongs to another market and is already in the state asked for.',
  NMVS_NC_PCK_31: 'The pack belongs to another market and is inactive for another reason.',
  NMVS_TE_REQ_03: 'The pack belongs to another market, and the European hub cannot be reached.',
  NMVS_TE_REQ_04: 'The pack belongs to another market, and the European hub did not answer in time.',
  NMVS_TE_REQ_05: 'The pack belongs to another market, and the system of that market is down.',
  NMVS_TI_AU_01: 'The login failed for a technical reason.',
  NMVS_TI_RT_03: 'The system has too many outgoing connections.',
  NMVS_TI_TO_01: 'The process took too long.',
};

/** What the codes of a family have in common, as far as its name and its known codes show. */
export const FAMILY_MEANINGS: Record<CodeFamily, string> = {
  FE_AU: 'The login or the rights of the user were refused.',
  FE_GR: 'The form of the product code was refused.',
  FE_LOT: 'The batch or the expiry date was refused.',
  FE_PKI: 'The client certificate, or the request for one, was refused.',
  FE_PMS: 'A change to the account of the user was refused.',
  FE_SN: 'The serial numbers of a bulk were refused.',
  FE_TX: 'The transaction data of the request were refused.',
  FI_CFG: 'The system reports a problem with its configuration.',
  NC_PC: 'The product or its serial number could not be confirmed.',
  NC_PCK: 'The operation was not carried out on this pack.',
  NC_PMS: 'The state of the account does not allow this request.',
  TE_IF: 'The system reports a technical error in an interface.',
  TE_REQ: 'The system, or another system that it needs, is not available.',
  TE_TX: 'The system does not accept the transaction at present.',
  TE_XM: 'The XML of the request was refused.',
  TI_AU: 'The system had an internal error during the login.',
  TI_RT: 'The system had an internal error while it passed the request on.',
  TI_TO: 'The system ran out of time.',
  TI_XM: 'The system had an internal error with XML.',
};

export const FAMILIES = Object.keys(FAMILY_MEANINGS) as CodeFamily[];

export const codesOfFamily = (family: CodeFamily): ReturnCode[] =>
  RETURN_CODE_NAMES.filter((code) => familyOf(code) === family);
export const isGivenByRules = (code: ReturnCode): boolean => code in OF_RULES;
export const hasKnownMeaning = (code: ReturnCode): boolean => code in OF_RULES || code in OF_CONDITIONS;

function describe(code: ReturnCode): string {
  const family = familyOf(code);
  return (
    OF_RULES[code] ??
    OF_CONDITIONS[code] ??
    `${family && FAMILY_MEANINGS[family]} The exact meaning of this code is not public.`
  );
}

/** The `desc` of each code. */
export const RETURN_CODES = Object.fromEntries(RETURN_CODE_NAMES.map((code) => [code, describe(code)])) as Record<
  ReturnCode,
  string
>;

export const NOTIFICATIONS: Record<Notification, string> = {
  NMVS_NOTIFY_AU_01: 'There is a notice about the login. The exact meaning of this code is not public.',
  NMVS_NOTIFY_AU_02: 'The password expires within 14 days. Change it with G445.',
  NMVS_NOTIFY_PMS_01: 'New terms wait for acceptance. Load them with G482 and accept them with G483.',
  NMVS_NOTIFY_PMS_03: 'There is a notice about the account. The exact meaning of this code is not public.',
  NMVS_NOTIFY_PMS_04: 'There is a notice about the account. The exact meaning of this code is not public.',
};
