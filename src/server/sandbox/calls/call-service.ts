import type { Platform } from '../../platform/platform.ts';
import type { Reservation } from '../capacity.ts';
import { hasLogin } from '../messages/command.ts';
import type { Authenticator } from './authenticator.ts';
import type { Call, CommittedCall } from './call.ts';
import { commitCalls } from './commit-calls.ts';
import type { CommitResult } from './decide-group.ts';
import { GroupCommit } from './group-commit.ts';
import { orderByTan } from './order-certificate.ts';
import { type PreparedCall, prepareCommand } from './prepare-call.ts';
import { CredentialsReader } from './read-credentials.ts';

/** Authenticates a call, does its slow work, and then decides and commits it. */
export class CallService {
  readonly #commits: GroupCommit<PreparedCall, CommitResult>;

  constructor(
    private readonly platform: Platform,
    private readonly authenticator: Authenticator,
  ) {
    const credentials = new CredentialsReader();
    this.#commits = new GroupCommit(
      (calls, ifBusy) => platform.transact((transaction) => commitCalls(transaction, credentials, calls, ifBusy)),
      ({ logged, replyBytes = 0 }) => logged.body.length + replyBytes,
    );
  }

  /** Gives undefined if the user or the certificate was deleted in the meantime. */
  async execute(call: Call, reservation: Reservation): Promise<CommittedCall | undefined> {
    for (let skipCache = false; ; skipCache = true) {
      const result = await this.#commits.submit(
        call.owner.accountId,
        await this.#prepare(call, reservation, skipCache),
      );
      if (result !== 'password changed') return result === 'certificate deleted' ? undefined : result;
    }
  }

  async #prepare(call: Call, reservation: Reservation, skipCache: boolean): Promise<PreparedCall> {
    const { command, owner, tanLogin } = call;
    if (!hasLogin(command)) return call;
    if (command.kind === 'certificateByTan') {
      if (!tanLogin?.user) return { ...call, authentication: { identityRefusal: 'NMVS_FE_AU_01', password: 'wrong' } };
      return { ...call, certificateOrder: await orderByTan(this.platform, tanLogin.user, command.tan, tanLogin.ip) };
    }
    const authentication = await (call.sentByPortal
      ? this.authenticator.authenticateForPortal(owner, command)
      : this.authenticator.authenticate(owner, command.header, skipCache));
    if (authentication.password !== 'right') return { ...call, authentication };
    return { authentication, ...call, ...(await prepareCommand(this.platform, call, command, reservation)) };
  }
}
