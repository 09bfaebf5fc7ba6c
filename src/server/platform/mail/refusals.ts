export interface SmtpError {
  command?: string;
  responseCode?: number;
  response?: string;
}

/** The enhanced status codes for an address that is wrong, unknown or closed. */
const BAD_RECIPIENT = /\b5\.(1\.[0-36]|1\.10|2\.1)\b/;
/** Problems that the operator must fix. A server may report them at any step, even after the recipient or the text. */
const OPERATOR_FAULT = /relay|authenticat|authoriz|starttls|sender|send ?as|not verified|sending (limit|quota)/i;

/** Whether the server refused this one mail permanently. Any other refusal ends when the operator has fixed its cause. */
export function isRefusalOfThisMail({ command, responseCode = 0, response = '' }: SmtpError): boolean {
  // 530 to 538 ask for a login or for encryption.
  if (responseCode < 540 || (command !== 'RCPT TO' && command !== 'DATA')) return false;
  const words = response.replace(/\S+@\S+/g, '');
  if (OPERATOR_FAULT.test(words)) return /\b5\.1\.1\b/.test(words);
  if (command === 'DATA' || BAD_RECIPIENT.test(words)) return true;
  // 554 and 5.7 refuse by policy, which at this step is about the client and not about the mailbox.
  return responseCode !== 554 && !/\b5\.7\.\d/.test(words);
}
