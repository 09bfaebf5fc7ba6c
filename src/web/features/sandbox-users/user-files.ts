import type { RouteAnswer } from '../../../contract/route.ts';
import type { sandboxUserRoutes } from '../../../contract/sandbox-users.ts';
import { P12_FILE } from '../../../domain/soap/curl-command.ts';
import { PEM_FILES } from '../../../domain/soap/sample-request.ts';
import { certificateFiles, type Files, textFile } from '../credentials/certificate-files.ts';

export type NewUser = RouteAnswer<typeof sandboxUserRoutes.create>;

export const SETTINGS_FILE = 'sandbox-user.json';

/** The settings have the form of demo.json. A page cannot know the folder, so the file names in them are relative. */
export function userFiles(user: NewUser): Files {
  const { url, clientLoginId, userId, password, passphrase } = user;
  const settings = {
    portalUrl: location.origin,
    sandbox: { url, clientLoginId, userId, password, ...PEM_FILES, p12File: P12_FILE, p12Passphrase: passphrase },
  };
  return { ...certificateFiles(user), [SETTINGS_FILE]: textFile(`${JSON.stringify(settings, null, 2)}\n`) };
}
