// Sends the calls of one user, over HTTPS with that user's client certificate.
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { pathOf, readAnswer, writeRequest } from './messages.mjs';

const TIMEOUT_MS = 60_000;

/** This client's own codes for a call without an answer. After a lost reply, the call may have been carried out. */
export const [LOST_REPLY, NOT_REACHED] = ['LOST_REPLY', 'NOT_REACHED'];
const NETWORK_ERRORS = { ECONNRESET: LOST_REPLY, EPIPE: LOST_REPLY, ABORT_ERR: LOST_REPLY, ECONNREFUSED: NOT_REACHED };

export class Connection {
  #agent = new Agent();
  #lastCall = Promise.resolve();

  /** `user` has the `login`, and can `save` changes to it. `software` is what the calls name as their sender. */
  constructor(user, software) {
    this.user = user;
    this.software = software;
  }

  /**
   * Sends one call at a time. If the login is refused, this call and all later ones fail, because further attempts
   * would lock the user. `handled` lists the refusals that the caller deals with itself.
   */
  call(operation, body, handled = []) {
    this.#lastCall = this.#lastCall.then(async () => {
      let answer = await this.#post(operation, body);
      const { newPassword } = this.user.login;
      // The password was changed, but the reply to that change never arrived.
      if (answer.code === 'NMVS_FE_AU_01' && newPassword) {
        this.user.save({ password: newPassword, newPassword: undefined });
        answer = await this.#post(operation, body);
      }
      const { code, desc } = answer;
      if (!code) throw new Error(`Refused: ${desc}`);
      if (/^NMVS_FE_(AU|PKI)_/.test(code) && !handled.includes(code)) throw new Error(`Refused: ${code}. ${desc}`);
      return answer;
    });
    return this.#lastCall;
  }

  async #post(operation, body) {
    const { login } = this.user;
    const { url, ca, cert, key } = login;
    const headers = { 'content-type': 'application/soap+xml; charset=utf-8' };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await new Promise((onResponse, onError) =>
        request(url + pathOf(operation), { method: 'POST', agent: this.#agent, ca, cert, key, headers, signal })
          .on('response', onResponse)
          .on('error', onError)
          .end(writeRequest(operation, body, login, this.software)),
      );
      return readAnswer(await text(response));
    } catch (error) {
      if (!NETWORK_ERRORS[error.code]) throw error;
      return { code: NETWORK_ERRORS[error.code], desc: error.message || error.code };
    }
  }
}
