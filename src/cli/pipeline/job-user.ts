import { existsSync, rmSync } from 'node:fs';
import { type CreatedSandboxUser, sandboxUserRoutes } from '../../contract/sandbox-users.ts';
import { CommandError, messageOf } from './command-error.ts';
import { type PortalApi, Refusal } from './portal-api.ts';
import { prepareUserFiles, readUserId, removeFilesBeside } from './user-files.ts';

const LIFETIME_MINUTES = 120;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** A user that has expired, or was deleted by someone else, is not an error. */
async function deleteUser(portal: PortalApi, userId: string): Promise<void> {
  await portal.call(sandboxUserRoutes.remove, { params: { userId } }).catch((error) => {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  });
}

/** If the portal's answer was lost, only the name can find the user. */
async function deleteUserNamed(portal: PortalApi, name: string): Promise<void> {
  const users = (await portal.call(sandboxUserRoutes.list)) as { userId: string; name: string }[];
  for (const user of users) if (user.name === name) await deleteUser(portal, user.userId);
}

/** Lets `work` clean up when the job is cancelled. The same signal a second time ends the process at once. */
async function deferStop(work: (stopping: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort(new CommandError('The command was stopped.'));
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  await work(stopping.signal).finally(() => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  });
}

/**
 * Creates a user with a `name` that no other user has, and saves its settings. If that, `prepareRun` or
 * `savePlan` fails, the user and its files are deleted, and an earlier settings file stays as it was.
 */
export function createJobUser(
  portal: PortalApi,
  name: string,
  settingsFile: string,
  { prepareRun, savePlan }: { prepareRun(userId: string): Promise<void>; savePlan(): void },
): Promise<void> {
  return deferStop(async (stopping) => {
    let user: CreatedSandboxUser | undefined;
    try {
      const body = { name, ttlMinutes: LIFETIME_MINUTES };
      user = (await portal.call(sandboxUserRoutes.create, { body })) as CreatedSandboxUser;
      await prepareRun(user.userId);
      stopping.throwIfAborted();
      const saveSettings = prepareUserFiles(settingsFile, portal.origin, user);
      savePlan();
      saveSettings();
    } catch (error) {
      if (error instanceof Refusal && !user) throw error;
      await (user ? deleteUser(portal, user.userId) : deleteUserNamed(portal, name)).catch((failure) =>
        console.error(
          `The sandbox user "${name}" may still exist. It expires in two hours, or you can delete it on the portal’s Sandbox page. ${messageOf(failure)}`,
        ),
      );
      if (user) removeFilesBeside(settingsFile, user.userId);
      throw error;
    }
  });
}

/** A missing file is not an error, because a pipeline also cleans up after `practice` has failed. */
export async function deleteJobUser(portal: PortalApi, settingsFile: string): Promise<void> {
  if (!existsSync(settingsFile)) return console.log(`${settingsFile} does not exist, so no user was deleted.`);
  const userId = readUserId(settingsFile);
  await deleteUser(portal, userId);
  removeFilesBeside(settingsFile, userId);
  rmSync(settingsFile);
  console.log(`The sandbox user ${userId} and its files are deleted.`);
}
