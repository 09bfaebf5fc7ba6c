import { StartupError } from '../startup-error.ts';

/** Turns the ways in which listening fails into a sentence that names the setting to change. */
export function explainListenFailure(error: unknown, setting: string, host: string, port: number): never {
  const hostSetting = setting === 'METRICS_PORT' ? 'METRICS_HOST' : 'HOST';
  const sentences: Record<string, string> = {
    EADDRINUSE: `Port ${port} is in use on ${host}; stop what holds it, or set ${setting} to another port.`,
    EACCES: `Port ${port} needs more rights than this process has; set ${setting} to another port.`,
    EADDRNOTAVAIL: `${hostSetting} must be an address of this machine, which ${host} is not.`,
    ENOTFOUND: `${hostSetting} must be an address of this machine, which ${host} is not.`,
    EAI_AGAIN: `${hostSetting} must be an address of this machine, but ${host} could not be looked up.`,
  };
  const sentence = sentences[(error as NodeJS.ErrnoException).code ?? ''];
  throw sentence ? new StartupError(sentence) : error;
}
