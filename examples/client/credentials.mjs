// Keeps a user connected: changes its password, accepts new terms and renews its certificate.
import { createPrivateKey, randomBytes } from 'node:crypto';
import { TLSSocket } from 'node:tls';
import { textElement } from './messages.mjs';
import { callPatiently } from './operations.mjs';

const PASSWORD_EXPIRED = 'NMVS_FE_AU_11';
const NO_CERTIFICATE_READY = 'NMVS_FE_PKI_07';

/** The policy asks for four kinds of character, and forbids the same character three times in a row. */
const makePassword = () => `Pw7-${randomBytes(18).toString('base64url')}`.replace(/(.)\1+/g, '$1');

async function changePassword(connection, say) {
  const { user } = connection;
  const { password, newPassword = makePassword() } = user.login;
  // It is saved first. If the reply is lost, or this program dies, the connection tries both passwords.
  user.save({ newPassword });
  const { code } = await connection.call(
    'G445',
    textElement('Password', password) + textElement('NewPassword', newPassword),
  );
  if (code === 'NMVS_SUCCESS') user.save({ password: newPassword, newPassword: undefined });
  if (code.startsWith('NMVS_FE_')) user.save({ newPassword: undefined });
  say('C1  G445', code);
}

async function acceptTerms(connection, { version, text }, say) {
  // Real software shows the text to the person who is responsible, and lets that person decide.
  say('C2  G482', `Terms, version ${version}: ${text}`);
  say('C2  G483', (await callPatiently(connection, 'G483', textElement('Version', version))).code);
}

/** In a PKCS#12 file, these bytes come before the encrypted key: the id of its bag, and the start of a DER value. */
const KEY_BAG = Buffer.from('060b2a864886f70d010c0a0102a082', 'hex');

/** Node can connect with a PKCS#12 file, but the settings also name PEM files, which must stay up to date. */
function toPem(p12, passphrase) {
  const start = p12.indexOf(KEY_BAG) + KEY_BAG.length + 2;
  const encrypted = p12.subarray(start, start + p12.readUInt16BE(start - 2));
  const key = createPrivateKey({ key: encrypted, format: 'der', type: 'pkcs8', passphrase });
  const socket = new TLSSocket(undefined, { pfx: p12, passphrase });
  const cert = socket.getX509Certificate().toString();
  socket.destroy();
  return { cert, key: key.export({ format: 'pem', type: 'pkcs8' }) };
}

/** Real software asks for a new certificate once a day, in the last 60 days of the present one. */
async function renewCertificate(connection, say) {
  const { code, certificate } = await callPatiently(connection, 'G615', '', [NO_CERTIFICATE_READY]);
  if (code !== 'NMVS_SUCCESS') return say('C3  G615', `${code}  The certificate was not renewed.`);
  // The old certificate works until the new one is first used. So the new one is saved before that.
  const { p12, passphrase } = certificate;
  connection.user.save({ ...toPem(p12, passphrase), p12, p12Passphrase: passphrase });
  say('C3  G615', code);
  await callPatiently(connection, 'G482');
}

/** Every answer carries the notices. This asks with G482, because that call changes nothing. */
export async function keepConnected(connection, say) {
  let answer = await callPatiently(connection, 'G482', undefined, [PASSWORD_EXPIRED]);
  if (answer.code === PASSWORD_EXPIRED || answer.notices.includes('NMVS_NOTIFY_AU_02')) {
    await changePassword(connection, say);
    answer = await callPatiently(connection, 'G482');
  }
  if (answer.notices.includes('NMVS_NOTIFY_PMS_01')) await acceptTerms(connection, answer.terms, say);
  await renewCertificate(connection, say);
}
