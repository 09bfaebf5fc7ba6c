import 'altcha/external';
import 'altcha/altcha.css';
import type { WidgetMethods } from 'altcha/types';
import type {} from 'altcha/types/react';
import Pbkdf2Worker from 'altcha/workers/pbkdf2?worker';
import { type ReactNode, useRef } from 'react';
import { ApiError } from '../../../contract/errors.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Notice } from '../tones.tsx';

// Load the worker from our own file. The default build uses blob workers, which the content security policy forbids.
$altcha.algorithms.set('PBKDF2/SHA-256', () => new Pbkdf2Worker());

const CONFIGURATION = JSON.stringify({
  hideFooter: true,
  hideLogo: true,
  humanInteractionSignature: false,
  minDuration: 0,
});
// The library's own colours use light-dark(), which does not work after the build. So each colour in use is set here.
const STYLE = {
  '--altcha-max-width': '260px',
  '--altcha-color-base': 'var(--surface)',
  '--altcha-color-base-content': 'var(--mantine-color-text)',
  '--altcha-border-color': 'var(--line)',
  '--altcha-checkbox-border-color': 'var(--muted)',
  '--altcha-checkbox-border-width': '2px',
  '--altcha-input-background-color': 'var(--surface)',
  '--altcha-spinner-color': 'var(--accent)',
  '--altcha-color-success': 'var(--accent)',
  '--altcha-color-success-content': 'var(--surface)',
};

const NEEDS_HTTPS =
  'The captcha cannot run, because this page was opened over plain HTTP. Open the portal at its https:// address. If it has none, open it as localhost on its own machine, or ask its operator to set up HTTPS.';

async function solve(widget: HTMLElement & WidgetMethods): Promise<string> {
  const token = widget.querySelector<HTMLInputElement>('input[name=altcha]')?.value || (await widget.verify())?.payload;
  if (token) return token;
  // The widget does not say why it failed. If the portal is the cause, this request throws the reason.
  await api(siteRoutes.captcha, {});
  throw new ApiError(0, 'The captcha could not be solved. Try again, or use another browser.');
}

interface Captcha {
  widget: ReactNode;
  /** Runs a call with a solved captcha, solving it first if the box was not ticked. */
  guard<Result>(call: (token: string | undefined) => Promise<Result>): Promise<Result>;
}

export function useCaptcha(): Captcha {
  const element = useRef<HTMLElement & WidgetMethods>(null);
  const isOn = useApi(siteRoutes.about, {}).data?.captcha;
  // Browsers offer the hash functions that the captcha needs only over HTTPS and on localhost.
  if (isOn && !isSecureContext)
    return {
      widget: <Notice tone="warn">{NEEDS_HTTPS}</Notice>,
      guard: () => Promise.reject(new ApiError(0, NEEDS_HTTPS)),
    };
  return {
    widget: isOn && (
      <altcha-widget
        ref={element}
        challenge={`/api${siteRoutes.captcha.path}`}
        configuration={CONFIGURATION}
        style={STYLE}
      />
    ),
    async guard(call) {
      const widget = element.current;
      if (!widget) return call(undefined);
      // A solution can be used only once.
      return call(await solve(widget)).finally(() => widget.reset());
    },
  };
}
